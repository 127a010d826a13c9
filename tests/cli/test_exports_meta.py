"""Exports of Instagram and Facebook."""

import json

import pytest
from takeout_files import T, everything, own_turns, zipped

SECONDS = 1709626360
MINUTE = "2024-03-05T08:12:00Z"
FACEBOOK = "your_facebook_activity"
INSTAGRAM = "your_instagram_activity"


def garbled(value):
    """As JSON with each byte of UTF-8 escaped."""
    return json.dumps(json.loads(json.dumps(value, ensure_ascii=False).encode().decode("latin-1")))


FACEBOOK_PROFILE = {
    "personal_information/profile_information/profile_information.json": garbled(
        {"profile_v2": {"name": {"full_name": "Zoë Marsh"}}}
    )
}


def said(text, sender="Zoë Marsh", later=0, **more):
    return {"sender_name": sender, "timestamp_ms": (SECONDS + later) * 1000, "content": text} | more


def thread(*messages, people=("Ivo", "Zoë Marsh"), title="Ivo"):
    return garbled(
        {"participants": [{"name": name} for name in people], "messages": messages, "title": title}
    )


def box(title, body, time):
    return (
        f'<section class="pam _a6-g"><h2 class="_a6-h">{title}</h2><div class="_a6-p">{body}</div>'
        f'<footer class="_a6-o"><div class="_a72d">{time}</div></footer></section>'
    )


def page(*boxes, title="Ivo"):
    return f"<html><head><title>{title}</title></head><body><main>{''.join(boxes)}</main></body></html>"


def rows(**values):
    cells = (f"<tr><td>{label}<div><div>{value}</div></div></td></tr>" for label, value in values.items())
    return f'<div class="_a6-g"><div class="_a6-p"><table>{"".join(cells)}</table></div></div>'


def texts(recount):
    return [text for text, _ in own_turns(recount)]


def families(recount):
    return {document["family"] for document in recount.rows("documents")}


def test_only_garbled_text_is_repaired(recount, write):
    captions = ["caf\u00c3\u00a9 \u00e2\u0080\u0099", "café", "\u00c3\u00a9 ✨"]
    posts = [
        {"media": [{"uri": f"{n}.jpg", "creation_timestamp": SECONDS, "title": text}]}
        for n, text in enumerate(captions)
    ]
    recount.ingest(write({f"{INSTAGRAM}/media/posts_1.json": json.dumps(posts)}))
    assert texts(recount) == ["café", "café \u2019", "\u00c3\u00a9 ✨"]


def test_a_thread_merges_across_files_parts_and_boxes(recount, write):
    inbox = f"{FACEBOOK}/messages/inbox/ivo_1234567"
    first = {f"{inbox}/message_10.json": thread(said("one")), f"{inbox}/photos/a.jpg": b"\xff\xd8"}
    photo = said("three", later=2, photos=[{"uri": f"{inbox}/photos/a.jpg"}])
    second = FACEBOOK_PROFILE | {f"{inbox}/message_2.json": thread(photo, said("two", "Ivo", 1))}
    parts = {
        "facebook-zoe-2024-03-05-aB1.zip": zipped(first),
        "facebook-zoe-2024-03-05-cD2.zip": zipped(second),
    }
    recount.ingest(write(parts, "old"))
    moved = f"{FACEBOOK}/messages/archived_threads/ivolang_1234567/message_1.json"
    recount.ingest(
        write(FACEBOOK_PROFILE | {moved: thread(said("four", later=3), said("two", "Ivo Lang", 1))}, "new")
    )
    (document,) = recount.rows("documents")
    assert [turn["text"] for turn in document["turns"]] == ["one", "two", "three", "four"]
    assert texts(recount) == ["four", "one", "three"]
    assert [(one["name"], one.get("note") or "") for one in document["attachments"]] == [("a.jpg", "")]


def test_notices_shares_and_unsent_messages_are_not_the_owners_words(recount, write):
    messages = [
        said(
            "Zoë sent an attachment.", share={"link": "https://example.org/a", "share_text": "borrowed words"}
        ),
        said("You sent a photo.", photos=[{"uri": "a.jpg"}]),
        said("Reacted ❤ to your message "),
        said("Liked a message"),
        said("Du hast einen Anhang gesendet."),
        said("Ivo called you.", call_duration=3),
        said("regretted", is_unsent=True),
        said("I sent an attachment."),
        said("ok"),
        said("ok"),
        7,
    ]
    path = f"{FACEBOOK}/messages/inbox/ivo_1/message_1.json"
    reason = recount.outcomes(write(FACEBOOK_PROFILE | {path: thread(*messages)}))[path]["reason"]
    assert texts(recount) == ["I sent an attachment.", "ok", "ok"]
    assert "borrowed words" in everything(recount)
    assert all(part in reason for part in ("cannot be read: 1", "notices (6)", "unsent messages (1)"))


def test_without_a_profile_the_owner_is_whom_the_threads_share(recount, write):
    def group(*people):
        return thread(
            *(said(f"from {name}", name, n) for n, name in enumerate(people)), people=people, title="Club"
        )

    first = {"messages/inbox/a_1/message_1.json": group("Ivo", "Zoë Marsh")}
    assert "--owner" in recount.outcomes(write(first, "one"))["messages/inbox/a_1/message_1.json"]["reason"]
    assert texts(recount) == []
    recount.ingest(write(first | {"messages/inbox/b_2/message_1.json": group("Mara", "Zoë Marsh")}, "two"))
    assert texts(recount) == ["from Zoë Marsh"] * 2


def test_a_named_owner_overrules_the_inference(recount, write):
    files = {"messages/inbox/ivo_1/message_1.json": thread(said("hers"), said("his", "Ivo"))}
    recount.ingest(write(files), "--owner", "Ivo")
    assert texts(recount) == ["his"]


def test_encrypted_chats_are_a_flat_download(recount, write):
    sent = {"timestamp": SECONDS * 1000, "media": []}
    messages = [
        sent | {"senderName": "Zoë", "text": "mine", "media": [{"uri": "./media/a.jpg"}]},
        sent | {"senderName": "Ivo", "text": "his"},
        sent | {"senderName": "Zoë", "text": "regretted", "isUnsent": True},
    ]
    chat = json.dumps({"participants": ["Zoë", "Ivo"], "threadName": "Ivo", "messages": messages})
    outcomes = recount.outcomes(
        write({"Ivo_3.json": chat, "media/a.jpg": b"\xff\xd8", "own.json": '{"a": "b"}'})
    )
    assert own_turns(recount) == [("mine", T)]
    assert outcomes["media/a.jpg"]["source_family"] == "facebook_export"
    assert outcomes["own.json"]["source_family"] == "generic"


@pytest.mark.parametrize("folder", ["personal_information", "account_information"])
def test_instagrams_older_layout_takes_its_threads(recount, write, folder):
    profile = {"profile_user": [{"string_map_data": {"Naam": {"value": "Zoë Marsh"}}}]}
    photos = [{"uri": f"media/posts/{n}.jpg", "creation_timestamp": SECONDS - 9, "title": ""} for n in "ab"]
    story = {"uri": "media/stories/c.jpg", "creation_timestamp": SECONDS, "title": "a story"}
    files = {
        f"{folder}/personal_information.json": garbled(profile),
        "content/posts_1.json": garbled(
            [{"media": photos, "title": "two photos", "creation_timestamp": SECONDS}]
        ),
        "content/stories.json": garbled({"ig_stories": [story]}),
        "messages/inbox/club_1/message_1.json": thread(said("mine"), said("his", "Ivo"), title="Club"),
        "likes/no-data.txt": "No data",
    }
    recount.ingest(write(files))
    assert own_turns(recount) == [("a story", T), ("mine", T), ("two photos", T)]
    assert families(recount) == {"instagram_export"}


@pytest.mark.parametrize("labels", [("Opmerking", "Media-eigenaar", "Tijd"), ("Sylw", "Perchennog", "Amser")])
def test_instagrams_comments_have_translated_keys(recount, write, labels):
    fields = {
        labels[1]: {"value": "ivo.pots"},
        labels[0]: {"value": "Mooie kom"},
        labels[2]: {"timestamp": SECONDS},
    }
    recount.ingest(
        write({f"{INSTAGRAM}/comments/post_comments_1.json": garbled([{"string_map_data": fields}])})
    )
    assert own_turns(recount) == [("Mooie kom", T)]


def test_searches_are_the_owners_and_likes_follows_and_adverts_are_not(recount, write):
    def labelled(name):
        owner = {"dict": [{"dict": [{"label": "Username", "value": name}]}], "title": "Owner"}
        return garbled([{"timestamp": SECONDS, "label_values": [owner], "fbid": "1"}])

    search = {
        "string_map_data": {"Search": {"value": "celadon", "timestamp": 0}, "Time": {"timestamp": SECONDS}}
    }
    follow = {"title": "followed.one", "string_list_data": [{"timestamp": SECONDS}]}
    files = {
        f"{INSTAGRAM}/likes/liked_posts.json": labelled("liked.one"),
        "ads_information/ads_and_topics/ads_viewed.json": labelled("advertiser"),
        "connections/followers_and_following/following.json": garbled({"relationships_following": [follow]}),
        "logged_information/recent_searches/word_or_phrase_searches.json": garbled(
            {"searches_keyword": [search]}
        ),
        "security_and_login_information/login_activity.json": '{"ip": "203.0.113.9"}',
    }
    outcomes = recount.outcomes(write(files))
    assert own_turns(recount) == [("Searched for: celadon", T)]
    stored = everything(recount)
    assert [word in stored for word in ("liked.one", "followed.one", "advertiser", "203.0")] == [
        True,
        True,
        False,
        False,
    ]
    assert "adverts (1)" in outcomes["ads_information/ads_and_topics/ads_viewed.json"]["reason"]


@pytest.mark.parametrize("top", [f"{FACEBOOK}/", "your_activity_across_facebook/", ""])
def test_facebooks_posts_and_comments(recount, write, top):
    photo = {
        "uri": "a.jpg",
        "title": "Album",
        "description": "a bowl",
        "media_metadata": {"upload_ip": "203.0.113.9"},
    }
    attached = [
        {"media": photo},
        {"external_context": {"url": "https://example.org/kiln"}},
        {"place": {"name": "Ulm"}},
    ]
    post = {
        "timestamp": SECONDS,
        "attachments": [{"data": attached}],
        "data": [{"post": "a bowl"}],
        "title": "Zoë posted.",
    }
    comment = {"timestamp": SECONDS, "data": [{"comment": {"comment": "très bien", "author": "Zoë Marsh"}}]}
    files = {
        f"{top}posts/your_posts_1.json": garbled([post]),
        f"{top}posts/your_posts_2.json": garbled({"timestamp": SECONDS, "data": [{"post": "a lone record"}]}),
        f"{top}comments_and_reactions/comments.json": garbled({"comments_v2": [comment]}),
    }
    recount.ingest(write(files))
    assert own_turns(recount) == [("a bowl", T), ("a lone record", T), ("très bien", T)]
    assert families(recount) == {"facebook_export"}
    stored = everything(recount)
    assert [word in stored for word in ("example.org/kiln", "Ulm", "a.jpg", "203.0")] == [
        True,
        True,
        True,
        False,
    ]


def test_instagrams_pages_are_eight_hours_behind_all_year(recount, write):
    reactions = '<div><ul class="_a6-q"><li>❤Ivo</li></ul></div>'
    body = f"<div><div></div><div>caf&eacute; Ã©</div><div>shared words</div>{reactions}</div>"
    files = {
        "personal_information/personal_information/personal_information.html": page(rows(Name="Zoë Marsh")),
        f"{INSTAGRAM}/messages/inbox/club_1/message_1.html": page(
            box("Zoë Marsh", body, "Jul 05, 2024 12:12 am")
        ),
        f"{INSTAGRAM}/comments/post_comments_1.html": page(
            rows(Comment="Nice", Time="Mar 05, 2024 12:12 am")
        ),
        f"{INSTAGRAM}/media/posts_1.html": page(
            box("a caption", '<img src="media/posts/a.jpg">', "Mar 05, 2024 12:12 am")
        ),
    }
    recount.ingest(write(files))
    early = "2024-03-05T00:12:00-08:00"
    assert own_turns(recount) == [
        ("Nice", early),
        ("a caption", early),
        ("café Ã©", "2024-07-05T00:12:00-08:00"),
    ]
    assert "❤" not in everything(recount)


@pytest.mark.parametrize(("options", "summer"), [((), "+01:00"), (("--timezone", "Europe/Berlin"), "+02:00")])
def test_facebooks_pages_take_their_zone_and_owner_from_the_front_page(recount, write, options, summer):
    front = (
        '<aside class="_aoaa">Generated by Zoë Marsh on '
        '<time datetime="2024-12-01T10:00Z">Sunday, December 1, 2024 at 11:00 AM</time></aside>'
    )
    post = box(
        "Zoë updated her status.",
        "<div>a post</div><div>Updated Mar 06, 2024 9:00 am</div>",
        "5. März 2024, 09:12",
    )
    files = {
        "start_here.html": front,
        f"{FACEBOOK}/posts/your_posts__check_ins__photos_and_videos_1.html": page(post),
        f"{FACEBOOK}/messages/inbox/ivo_1/message_1.html": page(
            box("Zoë Marsh", "mine", "Jul 05, 2024 9:12:40 am")
        ),
    }
    recount.ingest(write(files), *options)
    assert own_turns(recount) == [
        ("a post", "2024-03-05T09:12:00+01:00"),
        ("mine", f"2024-07-05T09:12:40{summer}"),
    ]


def test_a_page_with_other_class_names_is_read_by_its_shape(recount, write):
    boxes = [box("Ivo", "his", "Mar 05, 2024 8:13 am"), box("Zoë Marsh", "mine", "Mar 05, 2024 8:12 am")]
    files = {f"{FACEBOOK}/messages/inbox/ivo_1/message_1.html": page(*boxes).replace("_a", "_b")}
    recount.ingest(write(FACEBOOK_PROFILE | files))
    assert own_turns(recount) == [("mine", MINUTE)]


def test_json_is_read_in_place_of_html(recount, write):
    stem = f"{FACEBOOK}/messages/inbox/ivo_1/message_1"
    files = {
        f"{stem}.json": thread(said("mine")),
        f"{stem}.html": page(box("Zoë Marsh", "mine", "Mar 05, 2024 8:12 am")),
    }
    recount.ingest(write(FACEBOOK_PROFILE | files))
    assert own_turns(recount) == [("mine", T)]


def test_both_exports_in_one_folder_keep_their_own_files_and_no_others(recount, write):
    files = {
        f"{FACEBOOK}/messages/inbox/ivo_1/message_1.json": thread(said("on Facebook")),
        f"{INSTAGRAM}/messages/inbox/ivo_1/message_1.json": thread(said("on Instagram")),
        "posts/draft.md": "My draft.",
        "app/messages/en.json": '{"hello": "Hello"}',
        "app/content/posts_1.json": '[{"title": "A blog", "timestamp": 1}]',
    }
    outcomes = recount.outcomes(write(FACEBOOK_PROFILE | files))
    assert [outcomes[name]["source_family"] for name in files] == [
        "facebook_export",
        "instagram_export",
        *["generic"] * 3,
    ]


def test_a_damaged_file_says_so_and_keeps_what_came_before(recount, write):
    post = json.dumps({"timestamp": SECONDS * 1000, "data": [{"post": "whole"}]})
    files = {
        f"{FACEBOOK}/posts/your_posts_1.json": f'[{post}, {{"time',
        f"{FACEBOOK}/posts/your_posts_2.json": "Not found",
    }
    outcomes = recount.outcomes(write(files), status=3)
    assert [outcomes[name]["status"] for name in files] == ["failed", "failed"]
    assert own_turns(recount) == [("whole", T)]
