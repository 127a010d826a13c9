"""Google Takeout: its products and its policy."""

import json
import unicodedata
from datetime import datetime

import pytest
from takeout_files import (
    T,
    activity,
    activity_page,
    everything,
    mail,
    note,
    overview,
    own_turns,
    sidecar,
    zipped,
)
from traces import traces

MAILBOX = "Takeout/Mail/All mail.mbox"
HISTORY = "Takeout/YouTube and YouTube Music/history/watch-history"
ALL = ("--set", "google_takeout.relevance_mode=off")


def test_received_bodies_stay_out_of_the_store_until_asked_for(recount, write):
    folder = write({MAILBOX: mail(1, "Gesendet", "my words") + mail(2, "Inbox", "zebrafish")})
    assert "gmail_mode=all" in recount.run("ingest", folder).stdout
    assert own_turns(recount) == [("my words", T)]
    assert traces(recount, b"zebrafish") == []

    recount.ingest(folder, "--set", "google_takeout.gmail_mode=all")
    recount.ingest(folder)
    assert len(recount.search("zebrafish")) == 1
    assert not any(result["earlier_version"] for result in recount.search("Subject"))


def test_the_owners_address_settles_unknown_labels_but_not_forged_mail(recount, write):
    own = "wren@example.org"
    text = mail(1, "Chat", "old chat", own, more="") + mail(
        2, "Inbox", "forged", own, f"Delivered-To: {own}\r\n"
    )
    recount.ingest(write({"Takeout/archive_browser.html": overview(), MAILBOX: text}))
    assert own_turns(recount) == [("old chat", "2024-03-06T08:00:00Z")]


def test_sent_mail_names_the_owner_for_other_products_but_not_from_drive(recount, write):
    def event(name):
        return (
            f"BEGIN:VEVENT\nUID:{name}\nSUMMARY:By {name}\nORGANIZER:mailto:{name}@example.org\nEND:VEVENT\n"
        )

    files = {
        MAILBOX: mail(1, "Sent", "hello", "wren@example.org"),
        "Takeout/Drive/ivo.mbox": mail(2, "Sent", "his"),
        "Takeout/Calendar/a.ics": f"BEGIN:VCALENDAR\n{event('wren')}{event('ivo')}END:VCALENDAR\n",
    }
    recount.ingest(write(files))
    assert [text.split("\n")[0] for text, _ in own_turns(recount)] == ["- What: By wren", "hello"]


def test_a_groups_mail_is_the_owners_by_address_alone(recount, write):
    delivered = "Delivered-To: kilns@example.org\r\n"
    text = mail(1, "Sent", "his") + mail(2, "Topic", "mine", "wren@example.org", delivered)
    files = {"Takeout/archive_browser.html": overview(), "Takeout/Groups/example.org/kilns/topics.mbox": text}
    recount.ingest(write(files))
    assert [text for text, _ in own_turns(recount)] == ["mine"]
    assert {row["subproduct"] for row in recount.rows("documents")} == {"groups"}


def test_old_chats_with_the_same_words_differ_by_their_separators(recount, write):
    message = "X-Gmail-Labels: Chat\nFrom: ivo@example.org\n\nok\n\n"
    text = "".join(f"From 1@xxx Wed Mar 06 0{hour}:00:00 +0000 2024\n{message}" for hour in (8, 9))
    assert recount.ingest(write({MAILBOX: text}))["documents"]["new"] == 2


def test_a_bare_mailbox_is_gmails(recount, write):
    recount.ingest(
        write({"All mail Including Spam and Trash-002.mbox": mail(1, "Sent", "hello"), "a.md": "mine"})
    )
    assert [row["family"] for row in recount.rows("documents")] == ["google_takeout", "generic"]


@pytest.mark.parametrize(
    "date",
    [
        "Mar 5, 2024, 8:12:40\u202fPM CET",
        "5 Mar 2024, 19:12:40 GMT",
        "5 Mar 2024, 20:12:40 BST",
        "05.03.2024, 21:12:40 MESZ",
        "5 mar 2024, 20:12:40 CET",
        "5 mars 2024, 21:12:40 GMT+02:00",
        "5 de mar. de 2024, 16:12:40 BRT",
        "5 мар. 2024 г., 22:12:40 MSK",
        "5.3.2024 klo 21.12.40 EET",
        "2024/03/06 4:12:40 JST",
        "2024年3月6日 上午3:12:40 GMT+8",
        "2024. 3. 6. 오전 4:12:40 KST",
        "2024年3月6日 4時12分40秒 JST",
        "2024년 3월 6일 오전 4시 12분 40초 KST",
        "5 mar 2024, 2:12:40 p. m. GMT-05:00",
        "Mar 5, 2024, 7:12:40 PM",
    ],
)
def test_dates_are_read_in_the_accounts_language(recount, write, date):
    recount.ingest(write({f"{HISTORY}.html": activity_page(("bowls", date))}))
    ((text, time),) = own_turns(recount)
    assert text == "Watched bowls (Kiln TV)\nhttps://www.youtube.com/watch?v=bowls"
    assert datetime.fromisoformat(time) == datetime.fromisoformat("2024-03-05T19:12:40Z")


def test_youtube_events_count_once_and_adverts_not_at_all(recount, write):
    wrapped = "https://www.google.com/url?q=https%3A%2F%2Fwww.youtube.com%2Fwatch%3Fv%3Dbowls&usg=x"
    entries = [
        activity("Vous avez regardé bowls", "2024-03-05T08:12:40.512Z", "YouTube", titleUrl=wrapped),
        activity("Watched soap", product="YouTube", details=[{"name": "Des annonces Google"}]),
    ]
    files = {
        "Takeout/Mon activité/YouTube/MonActivité.json": json.dumps(entries),
        "Takeout/Mon activité/YouTube/MonActivité.html": activity_page(("twin", "5 Mar 2024, 08:00:00 GMT")),
        f"{HISTORY}.html": activity_page(
            ("bowls", "5 Mar 2024, 08:12:40 GMT"), ("next", "6 Mar 2024, 08:00:00 GMT")
        ),
    }
    recount.ingest(write(files))
    assert [len(row["turns"]) for row in recount.rows("documents")] == [1, 1]
    assert recount.rows("documents")[0]["turns"][0]["activity"]
    assert "soap" not in everything(recount)
    assert "twin" not in everything(recount)


def test_two_deeds_with_one_link_in_one_second_both_count(recount, write):
    entries = [activity(f"{verb} bowls", titleUrl="https://example.org/") for verb in ("Liked", "Watched")]
    recount.ingest(write({f"{HISTORY}.json": json.dumps(entries * 2)}))
    assert [text.split()[0] for text, _ in own_turns(recount)] == ["Liked", "Watched"]


def test_a_caption_without_a_product_still_marks_an_advert(recount, write):
    def page(title, caption):
        cell = (
            f'</div><div class="mdl-typography--caption"><b>Details:</b><br>{caption}<br></div></div></body>'
        )
        return activity_page((title, "5 Mar 2024, 08:12:40 GMT")).replace("</div></div></body>", cell)

    files = {
        f"{HISTORY}.html": page("soap", "From Google Ads"),
        f"{HISTORY}2.html": page("bowls", "From a TV"),
    }
    recount.ingest(write(files))
    assert [row["subproduct"] for row in recount.rows("documents")] == ["youtube"]
    assert "soap" not in everything(recount)


def test_an_empty_history_says_so(recount, write):
    entry = recount.outcomes(write({f"{HISTORY}.json": "[]\n"}))[f"{HISTORY}.json"]
    assert (entry["status"], entry["reason"]) == ("skipped", "It has no records.")


def test_replies_under_unknown_headers_keep_their_own_ids(recount, write):
    rows = (f'UgA,UgA.{n},UgkxPostWithALongID,{T},"{{""text"":""reply {n}""}}"\n' for n in (1, 2))
    recount.ingest(write({"Takeout/YouTube/Kommentit/Kommentit.csv": "a,b,c,d,e\n" + "".join(rows)}))
    assert own_turns(recount) == [("reply 1", T), ("reply 2", T)]


def test_youtube_comments_in_each_form(recount, write):
    def quoted(cell):
        return '"' + cell.replace('"', '""') + '"'

    new = quoted('{"text":"@ivo","mention":{"externalChannelId":"UC1"}},{"text":" a "fine"\njig"}')
    old = quoted('{"takeoutSegments":[{"text":"Nice"},{"text":"\\n"},{"text":"work"}]}')
    link = '<a href="http://www.youtube.com/watch?v=a&amp;lc=Ug3">comment</a>'
    german = "Takeout/YouTube und YouTube Music"
    header = "Comment ID,Channel ID,Comment Create Timestamp,Video ID,Comment Text"
    channel = "UC1,http://www.youtube.com/channel/UC1,Kiln TV"
    files = {
        f"{german}/Kommentare/Kommentare(1).csv": f"Text,Zeit,Kommentar-ID\n{new},{T},Ug1\n\n\n",
        f"{german}/Abos/Abos.csv": f"Kanal-ID,Kanal-URL,Kanaltitel\n{channel}\n",
        "Takeout/YouTube/comments/comments.csv": f"{header}\nUg2,UC,{T},v,{old}\n",
        "Takeout/YouTube/my-comments/a.html": f"<li>A {link} at 2024-03-05 08:12:40 UTC.<br/>Oldest</li>",
    }
    recount.ingest(write(files))
    assert own_turns(recount) == [
        ('@ivo a "fine"\njig', T),
        ("Nice\nwork", T),
        ("Oldest", T),
        ("Subscribed to Kiln TV\nhttp://www.youtube.com/channel/UC1", None),
    ]


def test_photos_find_their_sidecars(recount, write):
    long = "workshop_bench_20240305_0812.jpg"
    pairs = {
        "kiln.jpg.supplemental-metadata.json": ["kiln.jpg", "kiln-modifié.jpg"],
        "kiln.jpg.supplemental-metadata(1).json": ["kiln(1).jpg"],
        f"{long}.supplemental-.json": [long],
        "wheel.jpg(1).json": ["wheel(1).jpg", "wheel(1)-edited.jpg"],
        "bowl.supplemental-metadata.json": ["bowl.jpg"],
        f"{'n' * 46}.json": [f"{'n' * 47}.jpg"],
        f"{'n' * 46}(1).json": [f"{'n' * 47}(1).jpg"],
    }
    files = {name: sidecar(name, name) for name in pairs} | {
        name: "x" for names in pairs.values() for name in names
    }
    folder = {
        f"Takeout/Google Fotos/{album}/{name}": text
        for album in ("2024", "Album")
        for name, text in files.items()
    }
    recount.ingest(write(folder | {"Takeout/Google Fotos/Album/Metadaten.json": '{"title": "Album"}'}))
    rows = recount.rows("documents")
    assert {row["turns"][0]["text"]: [a["name"] for a in row["attachments"]] for row in rows} == pairs
    assert [row["time"] for row in rows] == [T] * len(pairs)


def test_two_photos_with_one_name_and_time_stay_two(recount, write):
    files = {"a.jpg.json": sidecar("a.jpg", "first"), "a.jpg(1).json": sidecar("a.jpg", "second")}
    files |= {"a.jpg": "x", "a(1).jpg": "y"}
    recount.ingest(write({f"Takeout/Google Photos/2024/{name}": text for name, text in files.items()}))
    assert own_turns(recount) == [("first", T), ("second", T)]


def test_photos_are_sampled_the_same_way_each_time(recount, write, tmp_path):
    files = {
        f"Takeout/Google Photos/2024/{n}.jpg{end}": sidecar(f"{n}.jpg")
        for n in range(20)
        for end in ("", ".json")
    }
    samples = []
    for name in ("a", "b"):
        recount.store = tmp_path / f"store-{name}"
        folder = write(files, name)
        assert "max_photo_vision_samples_per_folder" in recount.run("ingest", folder).stdout
        samples.append([row["title"] for row in recount.rows("documents")])
    assert len(samples[0]) == 8
    assert samples[0] == samples[1]
    assert (
        recount.ingest(folder, "--set", "google_takeout.max_photo_vision_samples_per_folder=20")["documents"][
            "new"
        ]
        == 12
    )


def test_keep_lists_attachments_and_notes_made_at_one_time(recount, write):
    items = [{"text": "clay", "isChecked": True}, {"text": "sponge"}]
    files = {
        "a.json": note("", listContent=items, attachments=[{"filePath": "p.jpeg"}]),
        "b.json": note("other"),
        "p.jpg": "x",
    }
    recount.ingest(write({f"Takeout/Google Notizen/{name}": text for name, text in files.items()}))
    assert own_turns(recount) == [("- [x] clay\n- [ ] sponge", T), ("other", T)]
    assert recount.rows("documents")[0]["attachments"][0]["path"] == "Google Notizen/p.jpg"


def test_notes_are_known_by_content_in_any_folder_and_in_two_copies(recount, write):
    files = {
        "Takeout/Muistiinpanot/a.json": note("one"),
        "Takeout/Muistiinpanot/b.json": json.dumps(
            {"textContent": "two", "createdTimestampUsec": 1709626360000000}
        ),
        "Takeout/Muistiinpanot/c.json": note("three", made=1709626360000001),
        "cards/d.json": json.dumps({"isTrashed": False, "color": "red"}),
    }
    recount.ingest(write(files))
    assert [text for text, _ in own_turns(recount)] == ["one", "three", "two"]
    assert [row["family"] for row in recount.rows("documents")].count("generic") == 1
    copy = {"Takeout 2/Muistiinpanot/c.json": files["Takeout/Muistiinpanot/c.json"]}
    assert recount.ingest(write(copy))["documents"]["new"] == 0


def test_events_count_once_and_are_the_owners_only_if_organised(recount, write):
    def event(uid, organizer, more=""):
        return (
            f"BEGIN:VEVENT\nUID:{uid}\n{more}DTSTART:20240305T081240Z\nSUMMARY:Firing\n"
            f"DESCRIPTION:by {organizer}\nORGANIZER:mailto:{organizer}@example.org\nEND:VEVENT\n"
        )

    moved = event(2, "ivo", "RECURRENCE-ID:20240312T081240Z\n")
    text = f"BEGIN:VCALENDAR\n{event(1, 'wren')}{event(2, 'ivo')}{moved}END:VCALENDAR\n"
    recount.ingest(
        write(
            {
                "Takeout/archive_browser.html": overview(),
                "Takeout/Kalender/A.ics": text,
                "Takeout/Kalender/A(1).ics": text,
            }
        )
    )
    assert len(recount.rows("documents")) == 3
    assert [(text[-7:], time) for text, time in own_turns(recount)] == [("by wren", T)]


def test_chrome_history_and_bookmarks(recount, write):
    visit = {"title": "Glazes", "url": "https://example.org/", "time_usec": 1709626360000000}
    links = '<A HREF="https://a.example/" ADD_DATE="1709626360000">A</A>'
    links += '<A HREF="https://b.example/" ADD_DATE="13354099960000000">B</A>'
    files = {
        "Takeout/Chrome/Geschiedenis.json": json.dumps({"Browser History": [visit]}),
        "Takeout/Chrome/Bookmarks.html": f"<!DOCTYPE NETSCAPE-Bookmark-file-1>{links}",
    }
    recount.ingest(write(files))
    assert [time for _, time in own_turns(recount)] == [T] * 3


def test_tokens_in_links_are_not_stored(recount, write):
    url = "https://example.org/in?access_token=zebrafish&page=2"
    visit = {"title": url, "url": url, "time_usec": 1709626360000000}
    files = {
        "Takeout/Chrome/History.json": json.dumps({"Browser History": [visit]}),
        "Takeout/Chrome/Bookmarks.html": f'<!DOCTYPE NETSCAPE-Bookmark-file-1><A HREF="{url}">A</A>',
    }
    recount.ingest(write(files))
    assert ["access_token=…&page=2" in text for text, _ in own_turns(recount)] == [True, True]
    assert traces(recount, b"zebrafish") == []


def test_calendars_and_bookmarks_are_read_under_a_renamed_root(recount, write):
    events = "".join(f"BEGIN:VEVENT\nUID:{n}\nSUMMARY:Firing\nEND:VEVENT\n" for n in (1, 2))
    files = {
        "archive_browser.html": overview(),
        "Calendar/a.ics": f"BEGIN:VCALENDAR\n{events}END:VCALENDAR\n",
        "Chrome/Bookmarks.html": '<!DOCTYPE NETSCAPE-Bookmark-file-1><A HREF="https://a.example/">A</A>',
    }
    recount.ingest(write(files))
    assert sorted(row["subproduct"] for row in recount.rows("documents")) == [
        "calendar",
        "calendar",
        "chrome",
    ]


def test_a_private_file_alone_in_a_part_is_not_read(recount, write):
    part = zipped({"Takeout/Nimetön/Tunnukset.csv": "name,url,username,password\na,b,c,secret\n"})
    assert "never read" in recount.run("ingest", write({"takeout-20260314T091500Z-002.zip": part})).stdout
    assert recount.rows("documents") == []


def test_settings_bring_in_what_was_left_out_but_never_secrets(recount, write):
    secrets = {
        unicodedata.normalize("NFD", "Chrome/Passwörter.csv"): "name,url\nsecret,1\n",
        "Chrome/Autofill.json": '{"card": "secret"}',
        "Nimetön/Tunnukset.csv": "name,url,username,password\na,b,c,secret\n",
        "Nimetön/Loki.csv": "Aika,Osoite\n" + "secret,203.0.113.9\n" * 3,
        "Google Pay/Transactions.csv": "a,b\nsecret,1\n",
        "My Activity/Google Pay/MyActivity.json": json.dumps([activity("Paid secret")]),
        "Google-Konto/wren.SubscriberInfo.html": "<p>secret</p>",
        "Drive/Passwords.txt": "secret",
        "Drive/logins.csv": "name,url,username,password\na,b,c,secret\n",
        "Maksut/a.csv": "a,b\nsecret,1\n",
        "Nimetön/Tilaukset.json": '[{"order": "secret", "billingInstrument": {}}]',
    }
    files = {
        "Drive/tokens.py": "plan = 1",
        "Drive/cache/b.txt": "cached",
        "Fit/Days.csv": "a,b\nsteps,1\n",
    } | secrets
    folder = write({f"Takeout/{name}": text for name, text in files.items()})
    printed = recount.run("ingest", folder).stdout
    assert "drive_mode=all" in printed
    assert "relevance_mode=off" in printed
    counts = [len(recount.rows("documents"))]
    for options in (
        ("--set", "google_takeout.drive_mode=all"),
        ALL,
        ("--set", "google_takeout.drive_mode=off"),
    ):
        recount.ingest(folder, *options)
        counts.append(len(recount.rows("documents")))
    assert counts == [1, 2, 3, 3]
    assert "secret" not in everything(recount)


def test_a_takeout_unpacked_among_other_files_keeps_its_policy(recount, write):
    files = {
        "Keep/a.json": note("one"),
        "Keep/a.html": "twin",
        "Google Pay/a.csv": "a,b\nsecret,1\n",
        "profile/b.md": "mine",
    }
    recount.ingest(write(files))
    assert [(row["family"], row["markdown"].strip()) for row in recount.rows("documents")] == [
        ("google_takeout", "one"),
        ("generic", "mine"),
    ]
