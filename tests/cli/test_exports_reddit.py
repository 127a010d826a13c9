"""Reddit exports."""

import pytest
from takeout_files import T, everything, own_turns

DATE = "2024-03-05 08:12:40 UTC"
ACCOUNT = {"statistics.csv": "statistic,value\naccount name,Wren\n"}
MESSAGES = (
    "id,permalink,thread_id,date,ip,from,to,subject,body\n"
    "m2,,t4_m1,2024-03-05 09:00:00 UTC,,ivo,/u/wren,re: Glaze,his answer\n"
    f"m1,,,{DATE},203.0.113.9,/u/wren,ivo,Glaze,my question\n"
)


def comments(body, gildings=0):
    return (
        "id,permalink,date,ip,subreddit,gildings,gildings_silver,gildings_supergold,link,parent,body,media\n"
        f"k1,https://example.org/k1,{DATE},203.0.113.9,Pottery,{gildings},0,0,,t1_k0,{body},\n"
    )


def test_a_post_has_its_title_and_its_link(recount, write):
    posts = (
        "id,permalink,date,ip,subreddit,gildings,title,url,body\n"
        f"p1,/r/Pottery/p1,{DATE},,Pottery,0,First firing,/r/Pottery/p1,It cracked.\n"
        f"p2,/r/Pottery/p2,{DATE},,Pottery,0,A kiln,https://example.org/kiln,\n"
    )
    recount.ingest(write({"posts.csv": posts}))
    assert own_turns(recount) == [("A kiln", T), ("First firing\n\nIt cracked.", T)]
    assert {document["title"] for document in recount.rows("documents")} == {"First firing", "A kiln"}
    assert "https://example.org/kiln" in everything(recount)


@pytest.mark.parametrize("later", [comments("Wedge it", gildings=3), comments("[deleted]")])
def test_counters_and_deletions_change_nothing(recount, write, later):
    recount.ingest(write({"comments.csv": comments("Wedge it")}, "old"))
    counts = recount.ingest(write({"comments.csv": later}, "new"))["documents"]
    assert (counts["new"], counts["changed"]) == (0, 0)
    assert own_turns(recount) == [("Wedge it", T)]


def test_messages_and_chats_have_other_people(recount, write):
    chat = (
        "username,message,message_id,channel_url,created_at,channel_name\n"
        f"/u/wren,my chat line,c1,room,{DATE},\n/u/ivo,his chat line,c2,room,{DATE},\n"
    )
    recount.ingest(write(ACCOUNT | {"messages_archive.csv": MESSAGES, "chat_history.csv": chat}))
    assert own_turns(recount) == [("my chat line", T), ("my question", T)]
    thread = next(document for document in recount.rows("documents") if document["title"] == "Glaze")
    assert [turn["text"] for turn in thread["turns"]] == ["my question", "his answer"]


def test_without_statistics_the_owner_is_asked_for(recount, write):
    assert "--owner" in recount.outcomes(write({"messages.csv": MESSAGES}))["messages.csv"]["reason"]
    assert own_turns(recount) == []


def test_votes_saves_and_subscriptions_are_not_the_owners_words(recount, write):
    files = {
        "post_votes.csv": "id,permalink,direction\na,/r/one,up\n",
        "post_votes_1.csv": "id,permalink,direction\nb,/r/two,down\nc,/r/three,none\n",
        "saved_posts.csv": "id,permalink\nd,/r/four\n",
        "subscribed_subreddits.csv": "subreddit\nPottery\n",
        "announcements.csv": f"announcement_id,sent_at,subject,body\n1,{T},News,of the site\n",
    }
    recount.ingest(write(ACCOUNT | files), "--owner", "Wren")
    assert own_turns(recount) == []
    assert {turn["text"] for document in recount.rows("documents") for turn in document["turns"]} == {
        "Upvoted /r/one",
        "Downvoted /r/two",
        "Saved /r/four",
        "Subscribed to r/Pottery",
        "News\n\nof the site",
    }


def test_addresses_and_headers_stay_out(recount, write):
    files = {
        "comments.csv": comments("Wedge it"),
        "comment_headers.csv": f"id,permalink,date,ip,subreddit\nk1,x,{DATE},203.0.113.9,Pottery\n",
        "ip_logs.csv": f"date,ip\n{DATE},203.0.113.9\n",
    }
    outcomes = recount.outcomes(write(files))
    assert [outcomes[name]["status"] for name in files] == ["processed", "skipped", "skipped"]
    assert "203.0.113.9" not in everything(recount)


@pytest.mark.parametrize(
    "header", ["Date,Link,Message", "id,author,permalink,date,subreddit,body", "id,name,comment"]
)
def test_other_tables_of_comments_are_no_export(recount, write, header):
    outcomes = recount.outcomes(write({"comments.csv": f"{header}\n{header.upper()}\n"}))
    assert outcomes["comments.csv"]["source_family"] == "generic"


def test_a_neighbour_with_a_common_name_is_left_alone(recount, write):
    outcomes = recount.outcomes(
        write({"comments.csv": comments("hi"), "friends.csv": "name,town\nIvo,Ulm\n"})
    )
    assert outcomes["friends.csv"]["source_family"] == "generic"
