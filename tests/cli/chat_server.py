"""A scripted OpenAI-compatible chat server on loopback."""

import base64
import json
import re

from embedding_servers import Server

UNDATED = {
    "support": [],
    "references": [],
    "valid_from": None,
    "valid_to": None,
    "precision": "unknown",
    "time_kind": "none",
}


def completion(content, finish_reason="stop", **message):
    text = content if isinstance(content, str) else json.dumps(content)
    choice = {"message": {"role": "assistant", "content": text} | message, "finish_reason": finish_reason}
    return {
        "model": "scripted",
        "choices": [choice],
        "usage": {"prompt_tokens": 700, "completion_tokens": 50},
    }


def asked(body):
    content = body["messages"][-1]["content"]
    return json.loads(content if isinstance(content, str) else content[-1]["text"])


def picture_in(body):
    """The JPEG file of a request, if it has one."""
    content = body["messages"][-1]["content"]
    if isinstance(content, str):
        return None
    return base64.b64decode(
        content[0]["image_url"]["url"].removeprefix("data:image/jpeg;base64,"), validate=True
    )


def is_claimify(body):
    return "references" in asked(body)


def chat_lines(*texts, speaker="Mara Voss", day="2022-01-23"):
    return "".join(
        json.dumps({"speaker": speaker, "time": f"{day}T12:00:00Z", "text": text}) + "\n" for text in texts
    )


def long_note(paragraphs=40):
    """Each paragraph is one chunk."""
    return [
        f"## Part {n}\n\nKiln {n} holds {n + 100} mugs. " + "It is a tall brick kiln with an arch. " * 12
        for n in range(paragraphs)
    ]


class ChatService(Server):
    """By default it selects the first sentence of each turn, and makes that its own claim."""

    def __init__(self):
        super().__init__()
        self.faults = []  # Answers to give first: a completion, or a status, headers and an error.
        self.claims = None  # In place of its own, for each request of the second step.
        self.references = []
        self.sight = {
            "visible_text": "Cone ten firing tonight.",
            "observation": "A turquoise teapot stands on a wheel.",
            "interpretation": "Ivo Brandt works at Harbour Ceramics.",
        }
        self.intercept = lambda body: None

    @property
    def bodies(self):
        return [json.loads(request.body) for request in self.requests]

    def reply_to(self, body):
        if picture_in(body):
            return completion(self.sight)
        chunks = asked(body)["chunks"]
        if not is_claimify(body):
            sentences = (
                {
                    "chunk": chunk["label"],
                    "quote": re.search(r"^[^#\n].*?([.!?](?= |$)|$)", turn["text"], re.M)[0],
                }
                for chunk in chunks
                for turn in chunk["turns"]
            )
            found = [one for one in self.references if one["quote"] in json.dumps(chunks)]
            return completion(
                {"propositions": list(sentences), "references": found, "summary": "About Initech."}
            )
        own = [
            {"chunk": chunk["label"], "quote": quote, "text": quote}
            for chunk in chunks
            for quote in chunk["propositions"]
        ]
        return completion(
            {
                "claims": [
                    UNDATED | {"chunk": "C1"} | claim
                    for claim in (own if self.claims is None else self.claims)
                ]
            }
        )

    def answer(self, request):
        body = json.loads(request.body)
        reply = (self.faults.pop(0) if self.faults else self.intercept(body)) or self.reply_to(body)
        status, headers, content = reply if isinstance(reply, tuple) else (200, {}, reply)
        return status, headers, json.dumps(content).encode()
