#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "skills/rules.hpp"

namespace recount {
namespace {

SkillRecord read_sentence(std::string_view sentence, const Taxonomy& taxonomy) {
    using enum EvidenceType;
    static const std::map<std::string, EvidenceType> verbs = {{"implemented", implemented},
                                                              {"built", implemented},
                                                              {"wrote", implemented},
                                                              {"debugged", debugged},
                                                              {"fixed", debugged},
                                                              {"designed", designed},
                                                              {"reviewed", reviewed},
                                                              {"taught", taught},
                                                              {"presented", presented},
                                                              {"used", used},
                                                              {"played", used},
                                                              {"plan", planned},
                                                              {"searched", researched},
                                                              {"watched", studied},
                                                              {"studied", studied},
                                                              {"expert", self_claimed}};
    SkillRecord record{.confidence = 0.3};
    for (std::string_view word : split(sentence, ' ')) {
        word = word.substr(0, word.find_last_not_of(".,;:!?\n") + 1);
        const auto verb = verbs.find(ascii_lower(word));
        if (verb != verbs.end() && record.type == mentioned) {
            record.type = verb->second;
            record.confidence = 0.85;
        } else if (const auto skill = taxonomy.find(word);
                   skill && !std::ranges::contains(record.candidates, skill->name)) {
            record.candidates.push_back(skill->name);
        }
    }
    return record;
}

}  // namespace

std::string skill_rules_basis() {
    return "1";
}

std::vector<SkillRecord> read_skills(const OwnText& passage, const Taxonomy& taxonomy) {
    std::vector<SkillRecord> records;
    for (const OwnWords& words : passage.words) {
        for (std::size_t start = words.span.start; start < words.span.end;) {
            const std::size_t end =
                std::min(passage.text.find_first_of(".!?\n", start), words.span.end - 1) + 1;
            const std::string_view sentence = trim(Span{start, end}.of(passage.text));
            SkillRecord record = read_sentence(sentence, taxonomy);
            if (!record.candidates.empty()) {
                record.span.start = sentence.data() - passage.text.data();
                record.span.end = record.span.start + sentence.size();
                record.time = words.time;
                record.confidence = words.is_activity ? 0.3 : record.confidence;
                records.push_back(std::move(record));
            }
            start = end;
        }
    }
    return records;
}

}  // namespace recount
