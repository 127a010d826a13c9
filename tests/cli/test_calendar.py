"""iCalendar files."""

import pytest

OUTLOOK_ZONE = """BEGIN:VTIMEZONE
TZID:(UTC+01:00) Amsterdam\\, Berlin
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETTO:+0200
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE
"""


def calendar(*events, head=""):
    body = "".join(f"BEGIN:VEVENT\n{event}\nEND:VEVENT\n" for event in events)
    return f"BEGIN:VCALENDAR\n{head}{body}END:VCALENDAR\n".replace("\n", "\r\n")


def test_an_invitation_has_its_title_time_people_and_words(convert):
    event = (
        "SUMMARY:Glaze\\, then fire\nDTSTART;TZID=Europe/Berlin:20240305T090000\nDURATION:PT1H30M\n"
        'LOCATION:Studio\\nLeeds\nORGANIZER;CN="Lee; Ada":mailto:Ada@example.org\n'
        "ATTENDEE;CN=bo@example.org:mailto:bo@example.org\nRRULE:FREQ=WEEKLY;BYDAY=TU;UNTIL=20240601T000000Z\n"
        "DESCRIPTION:Bring tongs.\\nAnd glo\n ves.\nBEGIN:VALARM\nDESCRIPTION:Reminder\nEND:VALARM"
    )
    document = convert("a.ics", calendar(event))
    assert (document["title"], document["time"]) == ("Glaze, then fire", "2024-03-05T09:00:00+01:00")
    assert document["markdown"].split("\n")[2:] == [
        "- What: Glaze, then fire",
        "- When: 2024-03-05 09:00 to 10:30 (+01:00)",
        "- Where: Studio, Leeds",
        "- Organizer: Lee; Ada <ada@example.org>",
        "- Attendees: bo@example.org",
        "- Repeats: weekly, on tu, until 2024-06-01",
        "",
        "Bring tongs.",
        "And gloves.",
        "",
    ]


@pytest.mark.parametrize(
    ("start", "time"),
    [
        (":20240305T081200Z", "2024-03-05T08:12:00"),
        (";VALUE=DATE:20240305", "2024-03-05T00:00:00"),
        (";TZID=/mozilla.org/20070129_1/America/New_York:20240705T090000", "2024-07-05T09:00:00-04:00"),
        (';TZID="(UTC+01:00) Amsterdam, Berlin":20240330T090000', "2024-03-30T09:00:00+01:00"),
        (';TZID="(UTC+01:00) Amsterdam, Berlin":20240331T090000', "2024-03-31T09:00:00+02:00"),
        (';TZID="(UTC+01:00) Amsterdam, Berlin":20241027T090000', "2024-10-27T09:00:00+01:00"),
    ],
)
def test_times_are_read_in_their_zones(convert, start, time):
    document = convert("a.ics", calendar(f"DTSTART{start}", head=OUTLOOK_ZONE))
    assert document["time"].startswith(time)
    assert document["warnings"] == []


def test_an_unknown_zone_is_reported(convert):
    assert "Atlantis" in convert("a.ics", calendar("DTSTART;TZID=Atlantis:20240305T090000"))["warnings"][0]


def test_a_line_may_be_folded_inside_a_character(convert):
    folded = calendar("SUMMARY:Café").encode().replace(b"\xc3", b"\xc3\r\n ")
    assert convert("a.ics", folded)["title"] == "Café"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_event_is_a_section_even_after_one_without_an_end(convert, encoding):
    fair = "SUMMARY:Fair\nDTSTART;VALUE=DATE:20240601\nDTEND;VALUE=DATE:20240603\nDESCRIPTION:<b>Stall</b> 4"
    text = calendar("SUMMARY:Firing\nBEGIN:VEVENT\n" + fair, head="X-WR-CALNAME:Studio\n")
    markdown = convert("a.ics", text.encode(encoding))["markdown"]
    assert markdown == "# Studio\n\n## Firing\n\n## Fair\n\n- When: 2024-06-01 to 2024-06-02\n\n**Stall** 4\n"


def test_another_kind_of_file_is_refused(recount, write):
    assert (
        "not an iCalendar" in recount.run("convert", write({"a.ics": "Sign in"}) / "a.ics", status=1).stderr
    )
