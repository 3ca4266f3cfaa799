"""Ports R code that is nearly Python already, so that a differential script is written once."""

import re

_WORDS = {"TRUE": "True", "FALSE": "False", "round": "round_", "$": "."}


def plain_port(code):
    """Respells dotted names, constants and `$`, outside strings."""

    def respelled(found):
        word = found[0]
        return word if word[0] == '"' else _WORDS.get(word, word.replace(".", "_"))

    return re.sub(r'"[^"]*"|\$|\b[A-Za-z][\w.]*', respelled, code)
