"""Small conversations, for tests of what is made of them."""

import json


def chat(*turns):
    """Each turn is (speaker, day, text)."""
    return "".join(
        json.dumps({"speaker": speaker, "time": f"{day}T10:00:00Z", "text": text}) + "\n"
        for speaker, day, text in turns
    )
