"""From logged plays to an answer: did the labels change what people do?"""
