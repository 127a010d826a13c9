"""Pictures go to a model with their record's text, and the record's model work waits for that."""

import json
import shutil

import pytest
from chat_server import asked, picture_in
from conftest import Recount
from media_tools import Tools
from picture_files import photo, png, segments_of, size_of
from takeout_files import ACCOUNT, post, script, sidecar, zipped
from traces import traces

VISION = {"multimodal.enable_vision": "true", "backend.supports_vision": "true"}
ALBUM = "Takeout/Google Photos/Photos from 2024"
CAPTION = "I glazed forty bowls."


def album(picture=None, name="pot.png", caption=CAPTION, folder=ALBUM):
    return {f"{folder}/{name}": picture or png(), f"{folder}/{name}.json": sidecar(name, caption)}


def telegram(*messages):
    lines = [
        {"id": number, "type": "message", "date_unixtime": str(1709626360 + 86400 * number), "from": "Wren"}
        | {"from_id": "user1", "text": text}
        | ({"photo": path} if path else {})
        for number, (text, path) in enumerate(messages)
    ]
    return {"result.json": json.dumps({"name": "Ivo", "type": "personal_chat", "id": 2, "messages": lines})}


def sittings(model):
    return [body for body in model.bodies if picture_in(body)]


def status_of(recount, name="pot.png"):
    return next(row["status"] for row in recount.listed("materials") if row["source"].endswith(name))


def modes_by_claim(recount):
    return {claim["text"]: claim["evidence_mode"] for claim in recount.rows("claims")}


@pytest.fixture
def vision(recount, model):
    recount.settings |= VISION
    return model


def test_a_picture_goes_from_delayed_to_processed_when_vision_is_switched_on(recount, write, model):
    folder = write({"takeout.zip": zipped(album()), "note.md": "The kiln is cold."})
    outcome = next(row for name, row in recount.outcomes(folder).items() if name.endswith("pot.png"))
    assert outcome["status"] == "delayed"
    assert "multimodal.enable_vision=true" in outcome["reason"]
    assert len(recount.search("glazed bowls")) == 1
    assert list(modes_by_claim(recount)) == ["The kiln is cold."]
    assert "glazed" not in json.dumps(model.bodies)
    assert recount.json("status")["pending"]["pictures"] == 1

    shutil.rmtree(folder)
    recount.settings |= VISION
    summary = recount.json("work")
    assert (summary["annotations"]["pictures"], summary["pending"]["pictures"]) == (1, 0)
    assert status_of(recount) == "processed"
    assert CAPTION in asked(sittings(model)[0])["parent_text"]
    assert modes_by_claim(recount).items() >= {
        (CAPTION, None),
        (model.sight["visible_text"], "source_expression"),
        (model.sight["observation"], "model_observation"),
        (model.sight["interpretation"], "model_interpretation"),
    }
    assert recount.listed("work") == []
    assert recount.json("check")["ok"]


@pytest.mark.parametrize("setting", VISION)
def test_one_setting_alone_sends_nothing_and_names_the_other(recount, write, model, setting):
    recount.settings[setting] = "true"
    recount.settings["skills.backend"] = "auto"
    (other,) = VISION.keys() - {setting}
    folder = write(album())
    assert other in " ".join(recount.ingest(folder)["notes"])
    recount.run("retry")
    recount.run("work")
    assert model.bodies == []
    assert [(row["status"], other in row["reason"]) for row in recount.listed("annotations")] == [
        ("delayed", True)
    ]
    assert [job["status"] for job in recount.listed("work", "--where", "stage=claims")] == ["waiting"]


def test_without_any_model_nothing_waits_and_a_later_ingest_brings_the_picture(recount, write, request):
    folder = write({"takeout.zip": zipped(album())})
    assert not any(recount.ingest(folder)["pending"].values())
    assert (status_of(recount), len(recount.rows("claims"))) == ("skipped", 1)
    request.getfixturevalue("vision")
    recount.ingest(folder)
    assert (status_of(recount), len(recount.search("turquoise"))) == ("processed", 1)


def test_a_picture_over_the_size_to_keep_waits_in_its_export(recount, write, model):
    recount.settings["ingest.keep_mb"] = 0
    folder = write(album())
    recount.ingest(folder)
    recount.settings |= VISION
    assert "Ingest their exports again" in " ".join(recount.json("work")["notes"])
    assert (status_of(recount), model.bodies) == ("delayed", [])
    recount.ingest(folder)
    assert (status_of(recount), len(sittings(model))) == ("processed", 1)


def test_the_description_is_a_new_representation_beside_the_old(recount, write, model):
    recount.ingest(write(album()))
    (before,) = recount.rows("passages")
    recount.settings |= VISION
    recount.run("work")
    old, *added = recount.rows("passages")
    assert old["id"] == before["id"]
    assert [(row["derivation"], row["derived_by"], row["roles"]) for row in added] == [
        ("vision", "first", ["other"])
    ] * 3
    shown = recount.json("show", old["document"])
    assert len(shown["versions"]) == 2
    assert all(shown["markdown"].encode()[row["start"] : row["end"]].decode() == row["text"] for row in added)


@pytest.mark.parametrize(("orientation", "size"), [(1, (640, 320)), (3, (640, 320)), (6, (320, 640))])
def test_a_photo_is_sent_small_upright_and_without_its_place(recount, write, vision, orientation, size):
    recount.settings["multimodal.picture_pixels"] = 640
    files = album(photo(3000, 1500, orientation), "pot.jpg")
    place = {"geoData": {"latitude": 52.52, "longitude": 13.4}}
    files[f"{ALBUM}/pot.jpg.json"] = json.dumps(json.loads(files[f"{ALBUM}/pot.jpg.json"]) | place)
    recount.ingest(write(files))
    (body,) = sittings(vision)
    assert size_of(picture_in(body)) == size
    assert segments_of(picture_in(body)).keys() <= {0xE0, 0xDB, 0xC0, 0xC4}
    assert b"52.52" not in picture_in(body) + json.dumps(vision.bodies).encode()


def test_takeout_sends_the_same_sample_of_a_folder_each_with_its_own_sidecar(
    recount, write, vision, tmp_path
):
    files = {}
    for number in range(20):
        files |= album(png(10 + number), f"{number}.png", f"It is bowl {number} here.")
    samples = []
    for order in (files, dict(reversed(files.items()))):
        recount.store = tmp_path / f"store{len(samples)}"
        vision.requests.clear()
        recount.ingest(write({"takeout.zip": zipped(order)}))
        sent = {size_of(picture_in(body))[0] - 10: asked(body)["parent_text"] for body in sittings(vision)}
        assert all(f"bowl {number} here" in text for number, text in sent.items())
        samples.append(sorted(sent))
    assert samples[0] == samples[1]
    assert len(samples[0]) == 8


def test_a_sidecar_is_paired_whatever_the_case_of_its_extension(recount, write, vision):
    recount.ingest(write({name.replace(".json", ".JSON"): content for name, content in album().items()}))
    assert CAPTION in asked(sittings(vision)[0])["parent_text"]


def test_a_post_takes_each_of_its_pictures(recount, write, vision):
    media = {f"data/tweets_media/7-{name}.png": png(width) for name, width in (("a", 11), ("b", 12))}
    recount.ingest(write(ACCOUNT | media | {"data/tweets.js": script("tweets", [post(7, CAPTION)])}))
    assert sorted(size_of(picture_in(body))[0] for body in sittings(vision)) == [11, 12]
    assert len(recount.rows("documents")) == 1


def test_in_a_chat_only_the_text_beside_a_picture_waits(recount, write, model):
    messages = [("The kiln is cold.", None), (CAPTION, "photos/a.png"), ("The shop is open.", None)]
    folder = write(telegram(*messages) | {"photos/a.png": png()})
    recount.ingest(folder)
    assert list(modes_by_claim(recount)) == ["The kiln is cold.", "The shop is open."]
    recount.settings |= VISION
    recount.ingest(folder)
    assert CAPTION in modes_by_claim(recount)

    recount.ingest(write(telegram(*messages, ("The van is late.", None))))
    text = recount.rows("documents")[0]["markdown"]
    assert text.index(CAPTION) < text.index("turquoise") < text.index("The shop") < text.index("The van")
    assert (text.count("turquoise"), len(sittings(model))) == (1, 1)
    assert recount.json("check")["ok"]


def test_in_a_chat_of_several_parts_every_offset_still_holds(recount, write, vision):
    recount.settings["claims.backend"] = "rules"
    messages = [
        (f"Day {n} " + "clay " * 400, f"photos/{n}.png" if n % 100 == 0 else None) for n in range(301)
    ]
    recount.ingest(write(telegram(*messages) | {f"photos/{n}.png": png(9 + n) for n in range(0, 301, 100)}))
    markdown = recount.rows("documents")[0]["markdown"].encode()
    assert markdown.count(b"turquoise") == 4
    assert all(
        markdown[row["start"] : row["end"]].decode() == row["text"] for row in recount.rows("passages")
    )
    assert recount.json("check")["ok"]


def test_what_was_seen_is_paid_for_once_and_stays(recount, write, vision):
    folder = write(album() | {"loose/wheel.png": png(20)})
    recount.ingest(folder)
    documents = recount.rows("documents")
    recount.ingest(write({"newer.zip": zipped(album())}, "newer"))
    for document in documents:
        recount.run("withdraw", document["id"])
        recount.run("withdraw", "--undo", document["id"])
    recount.settings["multimodal.enable_vision"] = "false"
    recount.ingest(folder)
    assert len(sittings(vision)) == 2
    assert {row["markdown"] for row in recount.rows("documents")} == {row["markdown"] for row in documents}
    assert recount.listed("materials", "--where", "status=delayed") == []


def test_a_loose_picture_waits_and_then_becomes_a_document(recount, write, model):
    outcome = recount.outcomes(write({"wheel.png": png()}))["wheel.png"]
    assert (outcome["status"], "enable_vision" in outcome["reason"]) == ("delayed", True)
    recount.settings |= VISION
    recount.run("work")
    assert (status_of(recount, "wheel.png"), recount.found("turquoise")) == ("processed", ["wheel.png"])


def sign(words):
    """A picture that can be decoded, and in which the scripted Tesseract reads `words`."""
    return png() + b"%text" + words.encode()


def derivations(recount):
    return [row["derivation"] for row in recount.rows("passages")]


@pytest.mark.parametrize("later_run", ["ingest", "work"])
@pytest.mark.parametrize("first", ["ocr", "vision", "both"])
def test_ocr_and_vision_read_one_picture_in_any_order(recount, write, model, tmp_path, first, later_run):
    tools = Tools(recount, tmp_path)
    folder = write({"sign.png": sign("The shop sells celadon.")})
    if first != "vision":
        tools.install()
    recount.settings |= VISION if first != "ocr" else {}
    outcome = recount.outcomes(folder)["sign.png"]
    assert outcome["status"] == "processed"
    assert ("make ocr" in outcome.get("reason", "")) == (first == "vision")
    assert bool(model.bodies) == (first != "ocr")

    tools.install()
    recount.settings |= VISION
    for _ in range(2):
        recount.run(*(["work"] if later_run == "work" else ["ingest", folder]))
    assert derivations(recount) == ["ocr", "vision", "vision", "vision"]
    assert modes_by_claim(recount)["The shop sells celadon."] == "source_expression"
    (body,) = sittings(model)
    assert ("celadon" in asked(body)["parent_text"]) == (first != "vision")
    assert (len(tools.calls()), recount.listed("work"), recount.json("check")["ok"]) == (1, [], True)


def test_a_photo_in_which_ocr_finds_nothing_waits_for_vision(recount, write, model, tmp_path):
    Tools(recount, tmp_path).install()
    folder = write({"wheel.png": sign("")})
    outcome = recount.outcomes(folder)["wheel.png"]
    assert (outcome["status"], "enable_vision" in outcome["reason"]) == ("delayed", True)
    shutil.rmtree(folder)
    recount.settings |= VISION
    recount.run("work")
    assert (status_of(recount, "wheel.png"), recount.found("turquoise")) == ("processed", ["wheel.png"])


def test_an_empty_file_with_a_pictures_name_goes_to_no_model(recount, write, vision):
    assert recount.outcomes(write({"a.png": b""}))["a.png"]["reason"] == "It has no text."
    assert vision.bodies == []


def test_reconverting_keeps_a_description_and_adds_what_ocr_now_reads(recount, write, vision, tmp_path):
    tools = Tools(recount, tmp_path)
    recount.ingest(write({"sign.png": sign("Celadon"), "wheel.png": sign("")}))
    tools.install()
    recount.run("reconvert", "--force")
    assert recount.found("celadon") == ["sign.png"]
    assert (derivations(recount).count("vision"), len(sittings(vision))) == (6, 2)


def test_a_copy_of_the_store_has_the_descriptions_and_the_pictures_that_wait(
    recount, write, vision, tmp_path
):
    recount.ingest(write(album()))
    recount.settings["multimodal.enable_vision"] = "false"
    recount.ingest(write(album(png(9), "cup.png", "The cup is blue.") | {"loose/wheel.png": png(10)}))
    shutil.rmtree(tmp_path / "in")
    copy = Recount(tmp_path / "copy", in_folder=True)
    copy.settings, copy.env = recount.settings, recount.env
    recount.run("copy", "--to", copy.address)
    assert (copy.listed("annotations"), copy.rows("passages")) == (
        recount.listed("annotations"),
        recount.rows("passages"),
    )
    copy.settings |= VISION
    copy.run("work")
    assert sorted(size_of(picture_in(body))[0] for body in sittings(vision)) == [8, 9, 10]
    assert copy.json("check")["ok"]


@pytest.mark.parametrize("has_ocr", [False, True])
def test_forgetting_a_loose_picture_erases_what_was_read_and_seen(recount, write, vision, tmp_path, has_ocr):
    tools = Tools(recount, tmp_path)
    if has_ocr:
        tools.install()
    vision.sight["observation"] = "A sign says Zqxjvw."
    folder = write({"sign.png": sign("Zqxjvw is open.")})
    recount.ingest(folder)
    assert traces(recount)
    recount.run("forget", folder / "sign.png", "--yes")
    tools.install()
    recount.run("work")
    assert (traces(recount), recount.listed("annotations"), recount.json("check")["ok"]) == ([], [], True)


def test_a_damaged_picture_fails_alone_and_a_sound_one_can_replace_it(recount, write, vision):
    folder = write(album(png()[:40]) | album(png(), "cup.png"))
    recount.ingest(folder, status=3)
    assert (status_of(recount), status_of(recount, "cup.png")) == ("failed", "processed")
    assert recount.listed("work", "--where", "stage=claims") == []
    recount.ingest(write(album()))
    assert [row["status"] for row in recount.listed("annotations")] == ["processed"] * 2


def test_a_picture_too_large_to_decode_fails_alone(recount, write, vision):
    recount.settings["limits.picture_memory_mb"] = 32
    recount.ingest(write(album(png(12000, 12000)) | album(png(), "cup.png")), status=3)
    cup, pot = recount.listed("annotations")
    assert (cup["status"], pot["status"]) == ("processed", "failed")
    assert "limits.picture_memory_mb" in pot["reason"]


def test_a_model_that_refuses_pictures_leaves_the_record_waiting(recount, write, vision):
    vision.intercept = lambda _: (400, {}, {"error": {"message": "image input is not supported"}})
    recount.ingest(write(album()), status=None)
    assert "image input is not supported" in recount.listed("annotations")[0]["reason"]
    assert vision.bodies == sittings(vision)
    vision.intercept = lambda _: None
    recount.run("retry")
    recount.run("work")
    assert CAPTION in modes_by_claim(recount)


def test_only_a_lane_that_supports_vision_gets_pictures(recount, write, model):
    lanes = [{"name": "a", "model": "blind"}, {"name": "b", "model": "seeing", "supports_vision": True}]
    recount.settings |= {"multimodal.enable_vision": "true", "backend.extraction_backends": json.dumps(lanes)}
    recount.ingest(write({f"{number}.png": png(9 + number) for number in range(4)}))
    assert [body["model"] for body in sittings(model)] == ["seeing"] * 4


def test_a_description_earns_the_owner_no_skill(recount, write, vision):
    vision.sight["visible_text"] = "I built a compiler in Rust."
    recount.ingest(write(album(caption="I wrote a parser in Python.")))
    assert [skill["name"] for skill in recount.json("skills")["skills"] if "Rust" in skill["name"]] == []
    assert "Python" in [skill["name"] for skill in recount.json("skills")["skills"]]


def test_a_dry_run_counts_pictures_and_sends_none(recount, write, vision):
    recount.settings["claims.backend"] = "rules"
    estimate = recount.ingest(write(album() | {"loose/wheel.png": png()}), "--dry-run")["estimate"]
    assert (estimate["model_calls"], vision.bodies, recount.store.exists()) == (2, [], False)


@pytest.mark.parametrize("is_seen", [False, True])
def test_forgetting_a_record_erases_its_picture_with_all_copies_and_what_was_seen(
    recount, write, model, is_seen
):
    recount.settings |= VISION if is_seen else {}
    model.sight["observation"] = "A sign says Zqxjvw."
    secret = {"picture": photo(40, 40, secret=b"Zqxjvw"), "name": "Zqxjvw.jpg"}
    folder = write(album(**secret) | album(**secret, folder="Takeout/Google Photos/Trip"))
    recount.ingest(folder)
    assert traces(recount)
    recount.run("forget", recount.rows("documents")[0]["id"], "--yes")
    assert traces(recount) == []
    recount.ingest(folder)
    assert [name for name in traces(recount) if "object" in name or "picture" in name] == []
    assert (recount.listed("annotations"), recount.listed("work"), recount.json("check")["ok"]) == (
        [],
        [],
        True,
    )


def test_forgetting_leaves_the_pictures_of_other_records(recount, write, model):
    recount.ingest(write(album() | album(name="cup.png", caption="The cup is blue.")))
    recount.run("forget", recount.search("glazed")[0]["document"], "--yes")
    recount.settings |= VISION
    recount.run("work")
    assert (status_of(recount, "cup.png"), len(sittings(model))) == ("processed", 1)


def test_a_picture_can_be_forgotten_alone_until_it_is_described(recount, write, model):
    folder = write(
        album(photo(40, 40, secret=b"Zqxjvw"), "pot.jpg") | album(name="cup.png", caption="It is blue.")
    )
    recount.ingest(folder)
    recount.run("forget", folder / ALBUM / "pot.jpg", "--yes")
    assert traces(recount) == []
    recount.settings |= VISION
    recount.run("work")
    assert CAPTION in modes_by_claim(recount)
    assert "Forget that record" in recount.run("forget", folder / ALBUM / "cup.png", "--yes", status=2).stderr


@pytest.mark.parametrize(
    ("settings", "status"),
    [({}, "disabled"), ({"multimodal.enable_vision": "true"}, "degraded"), (VISION, "ready")],
)
def test_doctor_says_how_far_vision_is_set_up(recount, model, settings, status):
    recount.settings |= settings
    checks = {check["name"]: check["status"] for check in recount.json("doctor")["checks"]}
    assert (checks["vision"], len(sittings(model))) == (status, int(status == "ready"))
