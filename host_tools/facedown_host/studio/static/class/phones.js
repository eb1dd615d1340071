// The panel that lets phones in, and helps to find out why they cannot connect.

import { attempt, byId, count, liveList, make, onPress, part, setText } from "../page.js";
import { change, makeCode, watchRoom } from "../room.js";

const address = byId("address", HTMLSelectElement);
const testCode = makeCode("the connection test");
part("test-code").append(testCode.node);
let isOpen = false;
let isPlaying = false;

const showAddresses = liveList(
  address,
  (/** @type {{ip: string, adapter: string}} */ item) => item.ip,
  ({ ip, adapter }) => ({ node: make("option", { value: ip }, `${ip} (${adapter})`), update() {} }),
);

watchRoom(({ phones, code, running }) => {
  [isOpen, isPlaying] = [phones.open, Boolean(running)];
  const reached = phones.visitors
    ? `${count(phones.visitors, "phone")} reached this computer.`
    : "No phone has reached this computer yet.";
  const state = phones.open
    ? phones.problem || "on this Wi-Fi"
    : "Students cannot reach the class yet.";
  setText(part("join-link"), `${phones.origin.replace("http://", "")}/${code}`);
  byId("try", HTMLAnchorElement).href = `/${code}`;
  setText(part("phones-state"), state);
  setText(part("phones-switch"), phones.open ? "Shut phones out" : "Let phones join");
  part("phones-switch").classList.toggle("primary", !phones.open);
  part("phones").classList.toggle("open", Boolean(phones.origin));
  part("phones-help").hidden = !phones.origin;
  if (!phones.origin) return;
  testCode.update(`${phones.origin}/`);
  setText(part("test-link"), phones.origin.replace("http://", ""));
  setText(part("test-result"), reached);
  showAddresses(phones.addresses);
  if (document.activeElement !== address) address.value = phones.address;
});

onPress(part("phones-switch"), async () => {
  if (isOpen && isPlaying && !confirm("An activity is running. Shut its players out?")) return;
  await change("phones", { open: !isOpen });
});
address.onchange = () => attempt(() => change("phones", { open: true, address: address.value }));
