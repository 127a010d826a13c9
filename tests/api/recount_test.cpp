#include "recount/recount.hpp"

#include <gmock/gmock.h>

#include "support/scratch.hpp"

namespace recount {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class PublicApi : public testing::Test {
protected:
    [[nodiscard]] Recount open() const {
        return Recount::open({.store = scratch.path() / "store", .settings = {"embedding.provider=none"}})
            .value();
    }

    Scratch scratch;
};

TEST_F(PublicApi, AReaderOpenedBeforeTheFirstIngestCitesWhatComesLater) {
    Recount reader = open();
    EXPECT_TRUE(reader.search("quince").value().empty());

    scratch.write("notes/garden.md", "# Garden\n\nThe quince is ripe.\n");
    EXPECT_THAT(open().ingest(scratch.path() / "notes").value(), HasSubstr(R"("processed":1)"));

    const std::vector<Citation> found = reader.search("quince").value();
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].title, "Garden");
    EXPECT_EQ(std::filesystem::path(found[0].source).filename(), "garden.md");
    EXPECT_THAT(found[0].text, HasSubstr("The quince is ripe."));
    EXPECT_EQ(found[0].end - found[0].start, found[0].text.size());
    EXPECT_GT(found[0].score, 0);
}

TEST_F(PublicApi, RowsGoToTheCallback) {
    Recount store = open();
    ASSERT_TRUE(store.call("remember", R"({"text": "A fig.", "key": "fruit"})"));
    std::vector<std::string> rows;
    EXPECT_EQ(store.call("export", R"({"kind": "documents"})",
                         [&](std::string_view row) { rows.emplace_back(row); }),
              "");
    EXPECT_THAT(rows, ElementsAre(HasSubstr("note:fruit")));
}

TEST_F(PublicApi, FaultsAreValuesThatTellWrongRequestsFromFailedWork) {
    Recount store = open();
    for (const char* arguments : {"not JSON", "[]", R"({"querry": "fig"})", R"({"query": "fig", "k": 0})"}) {
        const auto answer = store.call("search", arguments);
        EXPECT_TRUE(!answer && answer.error().is_usage) << arguments;
    }
    const auto missing = store.ingest(scratch.path() / "absent");
    ASSERT_FALSE(missing);
    EXPECT_FALSE(missing.error().is_usage);
    EXPECT_THAT(missing.error().message, HasSubstr("absent"));
    EXPECT_FALSE(Recount::open({.store = scratch.path(), .settings = {"no.such=key"}}));
}

}  // namespace
}  // namespace recount
