"""X archives."""

import json

from takeout_files import ACCOUNT, T, own_turns, post, script

START = "A long thought about glazes that goes on"


def test_long_posts_join_their_stubs_by_time_and_text(recount, write):
    def long(number, text):
        return {
            "noteTweet": {
                "noteTweetId": str(number),
                "createdAt": "2024-03-05T08:12:39.000Z",
                "core": {"text": text},
            }
        }

    stubs = [post(1, f"@ivo {START} &amp; on… https://t.co/a"), post(2, "Another start… https://t.co/b")]
    notes = [
        long(8, "Another start, whole."),
        long(7, f"{START} & on to its end."),
        long(9, "Its post is gone."),
    ]
    recount.ingest(
        write(
            ACCOUNT
            | {"data/tweets.js": script("tweets", stubs), "data/note-tweet.js": script("note_tweet", notes)}
        )
    )
    assert [text for text, _ in own_turns(recount)] == [
        f"@ivo {START} & on to its end.",
        "Another start, whole.",
        "Its post is gone.",
    ]


def test_edits_are_versions_of_one_post(recount, write):
    ids = {"editTweetIds": ["1", "2"]}
    edit = post(
        2,
        "mended",
        edit_info={"edit": {"editControlInitial": ids}},
        created_at="Tue Mar 05 08:20:00 +0000 2024",
    )
    recount.ingest(
        write(
            ACCOUNT
            | {"data/tweets.js": script("tweets", [edit, post(1, "mispelt", edit_info={"initial": ids})])}
        )
    )
    assert own_turns(recount) == [("mended", "2024-03-05T08:20:00Z")]
    assert recount.search("mispelt")[0]["earlier_version"]


def test_reposts_and_likes_are_not_the_owners_even_by_name(recount, write):
    likes = script("like", [{"like": {"tweetId": "5", "fullText": "liked &amp; kept"}}])
    recount.ingest(
        write(
            ACCOUNT
            | {"data/tweets.js": script("tweets", [post(1, "RT @ivo: his words")]), "data/like.js": likes}
        ),
        "--owner",
        "ivo",
    )
    turns = [turn for document in recount.rows("documents") for turn in document["turns"]]
    assert [(t["speaker"], t["role"], t["text"], t["time"]) for t in turns] == [
        (None, "other", "liked & kept", None),
        ("ivo", "other", "his words", T),
    ]


def test_media_is_attached_by_the_posts_id(recount, write):
    video = post(
        1, "look", extended_entities={"media": [{"media_url_https": "https://example.org/preview.jpg"}]}
    )
    files = {
        "data/tweets.js": script("tweets", [video]),
        "data/tweets_media/1-clip.mp4": "x",
        "data/tweets_media/11-b.jpg": "x",
    }
    outcomes = recount.outcomes(write(ACCOUNT | files))
    assert [a["path"] for a in recount.rows("documents")[0]["attachments"]] == [
        "data/tweets_media/1-clip.mp4"
    ]
    assert "linked media" in outcomes["data/tweets_media/1-clip.mp4"]["reason"]


def test_direct_messages_are_oldest_first_and_events_are_counted(recount, write):
    def sent(number, sender, text):
        return {"messageCreate": {"id": str(number), "senderId": sender, "text": text, "createdAt": T}}

    messages = [sent(2, "9", "answer"), sent(1, "4711", "question"), {"joinConversation": {}}]
    text = script(
        "direct_messages_group", [{"dmConversation": {"messages": messages, "conversationId": "7"}}]
    )
    outcomes = recount.outcomes(write(ACCOUNT | {"data/direct-messages-group.js": text}))
    assert [(t["role"], t["text"]) for t in recount.rows("documents")[0]["turns"]] == [
        ("owner", "question"),
        ("other", "answer"),
    ]
    assert "joinConversation" in outcomes["data/direct-messages-group.js"]["reason"]


def test_an_old_layout_and_an_impossible_date(recount, write):
    bare = post(1764926915123456789, "old", created_at="Thu Jan 01 00:00:00 +0000 1970")["tweet"]
    recount.ingest(write({"tweet.js": script("tweet", [bare])}))
    assert own_turns(recount)[0][1].startswith("2024-03-05")


def test_the_manifest_shows_what_is_missing_and_logs_are_not_read(recount, write):
    listed = [
        {"fileName": "data/tweets.js", "count": "2"},
        {"fileName": "data/tweets-part1.js", "count": "1"},
    ]
    files = {
        "data/manifest.js": "window.__THAR_CONFIG = "
        + json.dumps({"dataTypes": {"tweets": {"files": listed}}}),
        "data/tweets.js": script("tweets", [post(1, "only")]),
        "data/ip-audit.js": script("ip_audit", []),
        "assets/js/main.js": "let viewer;",
    }
    outcomes = recount.outcomes(write(files))
    assert "lists 2 records" in outcomes["data/tweets.js"]["reason"]
    assert "tweets-part1.js" in outcomes["data/manifest.js"]["reason"]
    assert "never read" in outcomes["data/ip-audit.js"]["reason"]
    assert len(recount.rows("documents")) == 1


def test_the_last_edit_is_current_even_in_the_same_second(recount, write):
    ids = {"editTweetIds": ["1", "2", "3"]}
    edits = [post(n, f"wording {n}", edit_info={"edit": {"editControlInitial": ids}}) for n in (2, 3)]
    records = [edits[0], edits[1], post(1, "wording 1", edit_info={"initial": ids})]
    for name, order in (("a", records), ("b", records[::-1])):
        recount.store = recount.store.with_name(f"store-{name}")
        recount.ingest(write({"data/tweets.js": script("tweets", order)}, name))
        assert own_turns(recount) == [("wording 3", T)]


def test_a_post_of_only_an_ellipsis_is_no_stub(recount, write):
    long = {"noteTweet": {"noteTweetId": "7", "createdAt": T, "core": {"text": START}}}
    files = {
        "data/tweets.js": script("tweets", [post(1, "@ivo …")]),
        "data/note-tweet.js": script("note_tweet", [long]),
    }
    recount.ingest(write(files))
    assert [text for text, _ in own_turns(recount)] == ["@ivo …", START]


def test_media_that_its_record_does_not_list_is_attached_too(recount, write):
    sent = {"messageCreate": {"id": "5", "text": "from nobody", "createdAt": T}}
    link = {"url": "https://t.co/a", "expanded_url": "https://example.org/photo/1"}
    records = [post(1, "look"), post(2, "see https://t.co/a", extended_entities={"media": [link]})]
    files = {
        "data/tweets.js": script("tweets", records),
        "data/twitter_circle_tweet_media/1-a.jpg": "x",
        "data/tweets_media/2-b.jpg": "x",
        "data/direct-messages.js": script(
            "direct_messages", [{"dmConversation": {"conversationId": "7", "messages": [sent]}}]
        ),
        "data/direct_messages_media/5-c.jpg": "x",
    }
    recount.ingest(write(files))
    attached = {
        (row["turns"][0]["role"], row["turns"][0]["text"]): [a["name"] for a in row["attachments"]]
        for row in recount.rows("documents")
    }
    assert attached == {
        ("owner", "look"): ["1-a.jpg"],
        ("owner", "see https://example.org/photo/1"): ["2-b.jpg"],
        ("other", "from nobody"): ["5-c.jpg"],
    }


def test_the_viewer_and_unknown_records_are_skipped_without_a_manifest(recount, write):
    files = {"data/new-thing.js": script("new_thing", [{"a": 1}]), "assets/js/main.js": "let viewer;"}
    outcomes = recount.outcomes(write(ACCOUNT | files))
    assert "viewer" in outcomes["assets/js/main.js"]["reason"]
    assert "type of record that is not read" in outcomes["data/new-thing.js"]["reason"]
