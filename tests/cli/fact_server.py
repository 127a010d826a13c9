"""Scripted answers to the steps from claims to facts."""

import json

from chat_server import asked, completion

BLANK = {"object": "", "phrase": "", "value": "", "aspect": "holds", "dated": True, "context": []}


def stage_of(body):
    return body["response_format"]["json_schema"]["name"]


def relation(subject, predicate, other, **rest):
    return BLANK | {"subject": subject, "predicate": predicate, "object": other} | rest


def observation(subject, predicate, phrase, value="", **rest):
    return BLANK | {"subject": subject, "predicate": predicate, "phrase": phrase, "value": value} | rest


class FactScript:
    """By default a name is its first candidate if that has the name, and every assertion is new."""

    def __init__(self, service):
        self.service = service
        self.assertions = {}  # By the claim's text.
        self.windows = {}  # Likewise.
        self.aliases = {}
        self.names = {}  # By name: a candidate's name or "new", and the distinction.
        self.verdicts = {}  # By the claim's text: the verdict, and the target's statement.
        service.intercept = self.reply_to

    def inputs(self, stage):
        return [asked(body) for body in self.service.bodies if stage_of(body) == stage]

    def reply_to(self, body):
        step = getattr(self, stage_of(body), None)
        return completion(step(asked(body))) if step else self.service.reply_to(body)

    def claimify(self, question):
        body = {"messages": [{"content": json.dumps(question)}]}
        claims = json.loads(self.service.reply_to(body)["choices"][0]["message"]["content"])["claims"]
        return {"claims": [claim | self.windows.get(claim["text"], {}) for claim in claims]}

    def normalise(self, question):
        return {
            key: [
                {"claim": claim["label"]} | one
                for claim in question["claims"]
                for one in scripted.get(claim["text"], [])
            ]
            for key, scripted in (("assertions", self.assertions), ("aliases", self.aliases))
        }

    def resolve(self, question):
        known = {entity["label"]: entity["names"] for entity in question["entities"]}

        def judge(name):
            meant, distinction = self.names.get(name["name"], (name["name"], name["name"]))
            entity = next((label for label in name["candidates"] if meant in known[label]), "new")
            return {"name": name["label"], "entity": entity, "distinction": distinction}

        return {"names": [judge(name) for name in question["names"]]}

    def adjudicate(self, question):
        statements = {one["label"]: one["statement"] for one in question["facts"] + question["assertions"]}

        def judge(assertion):
            verdict, statement = self.verdicts.get(assertion["claim"], ("new", ""))
            target = next((label for label in assertion["compare"] if statements[label] == statement), "")
            return {"assertion": assertion["label"], "verdict": verdict, "target": target}

        return {"verdicts": [judge(one) for one in question["assertions"] if "compare" in one]}
