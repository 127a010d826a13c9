#include <set>
#include <string_view>

#include <gtest/gtest.h>

#include "api/operation.hpp"

namespace recount {
namespace {

TEST(Reach, EveryOperationSaysWhoMayCallIt) {
    for (const Operation& operation : all_operations()) {
        EXPECT_NE(operation.reach, Reach::undecided)
            << "Declare " << operation.name << " with Reach::served or Reach::local.";
    }
}

TEST(Reach, ErasingAndReadingFilesAreNeverServed) {
    const std::set<std::string_view> local = {"forget", "ingest", "stage", "discover", "convert", "batch"};
    for (const Operation& operation : all_operations()) {
        EXPECT_FALSE(local.contains(operation.name) && operation.reach == Reach::served) << operation.name;
    }
}

TEST(Reach, EveryServedTextIsKnownToNameNoPathOrAddress) {
    const std::set<std::string_view> harmless = {"DATE",  "DOCUMENT",  "FROM", "ID",    "INTO",
                                                 "KEY",   "KEY=VALUE", "NAME", "QUERY", "QUESTION",
                                                 "SKILL", "TEXT",      "TIME", "VALUE", "WORDS"};
    for (const Operation& operation : all_operations()) {
        for (const Parameter& parameter : operation.parameters) {
            const bool is_free_text = parameter.type != Parameter::Type::flag &&
                                      parameter.type != Parameter::Type::count && parameter.choices.empty();
            if (operation.reach == Reach::served && is_free_text && !parameter.names_path()) {
                EXPECT_TRUE(harmless.contains(parameter.placeholder))
                    << operation.name << " " << parameter.name << ": list " << parameter.placeholder
                    << " here, or in Parameter::names_path.";
            }
        }
    }
}

}  // namespace
}  // namespace recount
