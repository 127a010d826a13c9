#include "convert/pdf/document.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "base/stop.hpp"
#include "convert/pdf/characters.hpp"
#include "convert/pdf/describe.hpp"
#include "convert/pdf/furniture.hpp"
#include "convert/pdf/writer.hpp"

namespace recount::pdf {
namespace {

// A page is laid out once this much more has been read, which shows its running headers and the body's type.
constexpr std::size_t lookahead_pages = 24;
constexpr std::size_t lookahead_phrases = 50'000;

/// How much text is set in which type.
class Census {
public:
    void count(const Phrase& phrase) {
        // Small print in tables may outnumber the body.
        const double amount = phrase.box.width() / phrase.size * (phrase.is_prose() ? 1 : 0.1);
        by_size_[std::round(phrase.size * 2) / 2] += amount;
        bold_ += amount * (phrase.share(wire::bold) - 0.6);
        monospace_ += amount * (phrase.share(wire::monospace) - 0.85);
    }

    [[nodiscard]] BodyStyle body() const {
        // References and footnotes may too, so the largest size that is common wins.
        double most = 0;
        BodyStyle style{.is_bold = bold_ > 0, .is_monospace = monospace_ > 0};
        for (const auto& [size, amount] : by_size_) {
            most = std::max(most, amount);
            style.size = amount >= (amount > 100 ? 0.4 : 1) * most ? size : style.size;
        }
        return style;
    }

private:
    std::map<float, double> by_size_;
    double bold_ = 0;
    double monospace_ = 0;
};

class Document {
public:
    Document(Facts facts, const Zone& zone, Draft& draft)
        : facts_(std::move(facts)), zone_(zone), draft_(draft), writer_(draft, facts_.outline, vocabulary_) {}

    void add(Page page) {
        for (const Phrase& phrase : page.main.phrases) {
            census_.count(phrase);
            vocabulary_.learn(phrase);
        }
        furniture_.learn(page);
        if (page.needs_ocr) {
            scanned_.push_back(page.number);
        }
        if (page.is_damaged) {
            damaged_.push_back(page.number);
        }
        waiting_phrases_ += page.main.phrases.size();
        waiting_.push_back(std::move(page));
        while (waiting_.size() > lookahead_pages || waiting_phrases_ > lookahead_phrases) {
            lay_out_next();
        }
    }

    void finish(bool was_repaired) {
        while (!waiting_.empty()) {
            lay_out_next();
        }
        if (!scanned_.empty()) {
            draft_.warn(fmt::format("There is no readable text on {}: OCR is needed.", name_pages(scanned_)));
        }
        if (!damaged_.empty()) {
            draft_.warn(
                fmt::format("The file is damaged on {}, so some text may be missing.", name_pages(damaged_)));
        } else if (was_repaired) {
            draft_.warn("The file is damaged, and was read as far as possible.");
        }
        writer_.write(last_blocks_, last_number_, census_.body());
        if (draft_.has_text()) {
            return;
        }
        if (scanned_.empty() && !damaged_.empty()) {
            fail(ErrorCode::bad_input, "This PDF is too damaged to read.");
        }
        fail(ErrorCode::unavailable, "This PDF has no text that can be read without OCR.",
             "Give it a text layer, with OCRmyPDF for example.");
    }

private:
    void lay_out_next() {
        throw_if_stopped();
        Page page = std::move(waiting_.front());
        waiting_.pop_front();
        waiting_phrases_ -= page.main.phrases.size();
        const BodyStyle body = census_.body();
        std::vector<std::string> margins = furniture_.strip(page, body.size);
        std::vector<Block> blocks =
            blocks_of(std::move(page.main), std::move(page.labels), body, vocabulary_);
        for (Layer& layer : page.others) {
            std::ranges::move(blocks_of(std::move(layer), {}, body, vocabulary_), std::back_inserter(blocks));
        }
        if (page.number == 1) {
            describe(facts_, blocks, body, zone_, draft_.description());
            keep_margins(std::move(margins));
        }
        mend_page_break(last_blocks_, blocks);
        writer_.write(last_blocks_, last_number_, body);
        last_blocks_ = std::move(blocks);
        last_number_ = page.number;
    }

    /// A first page's header often says where the document is from.
    void keep_margins(std::vector<std::string> texts) {
        std::erase_if(texts,
                      [](const std::string& text) { return count_letters(text) < 3 || text.size() > 500; });
        texts.resize(std::min<std::size_t>(texts.size(), 10));
        if (!texts.empty()) {
            draft_.description().metadata["margins"] = {.values = std::move(texts), .is_list = true};
        }
    }

    Facts facts_;
    const Zone& zone_;
    Draft& draft_;
    Census census_;
    Vocabulary vocabulary_;
    Furniture furniture_;
    Writer writer_;
    std::deque<Page> waiting_;
    std::size_t waiting_phrases_ = 0;
    std::vector<Block> last_blocks_;  ///< Held back, since their last word may end on the next page.
    int last_number_ = 0;
    std::vector<int> scanned_;
    std::vector<int> damaged_;
};

}  // namespace

void write_document(Reply& reply, const Zone& zone, Draft& draft) {
    Document document(reply.facts(), zone, draft);
    int number = 0;
    while (auto drawn = reply.next_page()) {
        document.add(page_of(std::move(*drawn), ++number));
    }
    document.finish(reply.was_repaired());
}

}  // namespace recount::pdf
