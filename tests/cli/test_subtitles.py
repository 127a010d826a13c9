"""SRT and WebVTT."""

SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>Heat it</i> to
1200

2
00:00:02,000 --> 00:00:03,000
No.

3
00:00:03,000 --> 00:00:04,000
No.

4
01:02:03,500 --> 01:02:05,000
Ada Lee: Now let it cool.
"""


def test_cues_become_paragraphs(convert):
    assert convert("a.srt", SRT)["markdown"] == "Heat it to 1200 No. No.\n\nAda Lee: Now let it cool.\n"


def test_a_passage_knows_its_time_in_the_recording(recount, write):
    recount.ingest(write({"a.srt": SRT[SRT.index("4\n01") :]}))
    [hit] = recount.search("cool")
    assert (hit["seconds"], hit["speakers"]) == (3723.5, ["Ada Lee"])


def test_voices_are_turns_and_notes_are_left_out(convert):
    text = """WEBVTT
Kind: captions

NOTE checked twice

intro-1
00:01.000 --> 00:02.000 align:start
<v.loud Lee, Ada>Clay &amp; water,
then fire.</v>

intro-2
00:02.000 --> 00:03.000
<v Lee, Ada>Simple.</v> <v Bo>Is 1 &lt; 2?</v>
"""
    document = convert("a.vtt", text)
    assert document["markdown"] == "Lee, Ada: Clay & water, then fire. Simple.\n\nBo: Is 1 < 2?\n"
    assert [turn["speaker"] for turn in document["turns"]] == ["Lee, Ada", "Bo"]


def test_rolling_captions_are_not_repeated(convert):
    cues = [
        ("00.000", "02.000", " \nfirst<00:00:01.000><c> we wedge</c>"),
        ("02.000", "02.010", "first we wedge\n "),
        ("02.010", "04.000", "first we wedge\nthen<00:00:03.000><c> we throw</c>"),
        ("04.000", "04.010", "then we throw\n "),
        ("04.010", "06.000", "then we throw\nand trim"),
    ]
    text = "WEBVTT\n\n" + "".join(f"00:00:{start} --> 00:00:{end}\n{words}\n\n" for start, end, words in cues)
    assert convert("a.vtt", text)["markdown"] == "first we wedge then we throw and trim\n"


def test_text_without_timings_is_kept(convert):
    document = convert("a.srt", "Only words.\n")
    assert document["markdown"] == "Only words.\n"
    assert "no times" in document["warnings"][0]


def test_a_long_cue_of_numbers_that_ends_in_a_tag_keeps_them_all(convert):
    timing = "00:00:01,000 --> 00:00:02,000\n"
    document = convert("a.srt", timing + "7\n" * 100 + "</i>\n" + timing + "End\n")
    assert document["markdown"].split() == ["7"] * 100 + ["End"]
