#include "pipeline/resolver.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "store/entities.hpp"
#include "store/profiles.hpp"
#include "store/vector_index.hpp"
#include "support/scratch.hpp"

namespace recount {
namespace {

using testing::ElementsAre;

class Resolving : public testing::Test {
protected:
    /// Each in a document of its own.
    Naming naming(std::string name) {
        return {.party = {.name = std::move(name)}, .document = {++documents_}};
    }
    EntityId resolve(std::string name) { return resolver_.resolve(naming(std::move(name))).entity; }

    Resolved judge(std::string name, const Judgement& judgement) {
        const Naming one = naming(std::move(name));
        return resolver_.resolve(one, resolver_.nominate(one), judgement);
    }

    std::vector<std::string> nominated(std::string name, ClaimVector claim = {}) {
        std::vector<std::string> found;
        for (const Nominee& nominee : resolver_.nominate(naming(std::move(name)), claim).nominees) {
            found.push_back(fmt::format("{} by {}", nominee.entity->name.name, name_of(nominee.tier)));
        }
        return found;
    }

    Scratch scratch_;
    Store store_{scratch_.path() / "store", Store::Mode::create};
    sql::Transaction transaction_ = store_.transaction();
    Resolver resolver_{store_};
    std::int64_t documents_ = 0;
};

TEST_F(Resolving, EachTierNominates) {
    for (const std::string name : {"Mara Voss", "Kilnworthington", "Philip Meyer", "Studio 101"}) {
        resolve(name);
    }
    EXPECT_THAT(nominated("VOSS, Mara"), ElementsAre("Mara Voss by alias"));
    EXPECT_THAT(nominated("Voss"), ElementsAre("Mara Voss by words"));
    EXPECT_THAT(nominated("Kilnworthingtons"), ElementsAre("Kilnworthington by trigrams"));
    EXPECT_THAT(nominated("Filip Maier"), ElementsAre("Philip Meyer by phonetics"));
    EXPECT_THAT(nominated("Studio 102"), ElementsAre());
}

TEST_F(Resolving, AProfileNearTheClaimNominatesItsEntity) {
    const EntityId firm = resolve("Nordlicht");
    save_profiles(store_, std::vector<Profile>{{firm, "Nordlicht makes lamps.", true}});
    const std::vector<std::vector<float>> vectors{{1, 0, 0, 0, 0, 0, 0, 0}};
    add_vectors(store_, ensure_generation(store_, "embedder", Corpus::profiles),
                store_.db().ids<ChunkId>("SELECT id FROM chunks"), vectors);
    EXPECT_THAT(nominated("the lamp maker", {"embedder", vectors[0]}), ElementsAre("Nordlicht by profile"));
}

TEST_F(Resolving, AJudgementJoinsANameThatTheRulesWouldNot) {
    const EntityId mara = resolve("Mara Voss");
    const Resolved judged = judge("Mimi Voss", {.entity = mara, .reason = "her pet name"});
    EXPECT_EQ(judged.entity, mara);
    EXPECT_EQ(audit_of(store_, judged.mention).reason, "her pet name");
    EXPECT_EQ(resolve("Mimi Voss"), mara);
}

TEST_F(Resolving, AJudgementMintsANamesakeOnlyWithAnExclusion) {
    const EntityId first = resolve("Alex Kim");
    EXPECT_EQ(judge("Alex Kim", {}).entity, first);
    const EntityId second = judge("Alex Kim", {.excluded = {first}, .reason = "born 40 years later"}).entity;
    EXPECT_NE(second, first);
    EXPECT_THAT(load_entity(store_, first).apart, ElementsAre(second));
    EXPECT_TRUE(resolver_.nominate(naming("Alex Kim")).is_promiscuous);
}

TEST_F(Resolving, AJudgementCannotOverruleDigits) {
    const EntityId studio = resolve("Kiln 101");
    EXPECT_NE(judge("Kiln 102", {.entity = studio}).entity, studio);
}

TEST_F(Resolving, ACrowdedKeyIsReadOnlyInPartAndSaysSo) {
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        resolve(fmt::format("Anna Q{0}{0}{0}x", letter));
    }
    EXPECT_TRUE(audit_of(store_, resolver_.resolve(naming("Anna")).mention).is_truncated);
}

TEST_F(Resolving, AMiddleNameDoesNotHideANameWhoseWordsAreCommon) {
    resolve("Anna Beatriz Lee");
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        resolve(fmt::format("Anna Q{0}{0}{0}x", letter));
        resolve(fmt::format("Q{0}{0}{0}x Lee", letter));
    }
    EXPECT_THAT(nominated("Anna Lee"), testing::Contains("Anna Beatriz Lee by words"));
}

TEST_F(Resolving, AnAliasNamesTheSameEntityAndAResolvedPartyStaysAsItIs) {
    Naming one = naming("Harbour Application");
    one.party.alias = "Harbour App";
    const Resolved resolved = resolver_.resolve(one);
    EXPECT_EQ(resolve("harbour app"), resolved.entity);
    EXPECT_EQ(resolver_.resolve({.party = {.name = "Other", .mention = resolved.mention}}).entity,
              resolved.entity);
}

}  // namespace
}  // namespace recount
