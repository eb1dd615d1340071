"""Built-in texts that were reworded with the same meaning, and what each used to say.

`labels_rev` is worked out from the former words, so that old and new plays are counted together.
"""

FORMERLY = {
    """\
The {dealer} has {bank} {chips}, and puts {ante} in each {pot}.

You each get a different secret {card}: 1, 2 or 3.

Take turns. {boost} adds 1 from the {dealer}.
{pass} after {boost} gives the other player the {pot}.

The same move twice shows the {cards}: the higher wins.

It ends when the {dealer} is down to {bank_at_most}.
""": """\
The {dealer} has {bank} {chips}, and each round puts {ante} in the {pot}.

You each get a different private {card}: 1, 2 or 3.

Take turns, openly. {boost} adds 1 to the {pot}, from the {dealer}.

{pass} after {boost} gives the other player the {pot}.

The same move twice in a row shows the {cards}: the higher takes the {pot}.

The game ends when the {dealer} is down to {bank_at_most}.
""",
}
