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
#include "convert/pdf/scans.hpp"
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
    Document(Facts facts, const PageDrawer& draw, const ConvertOptions& options, Draft& draft)
        : facts_(std::move(facts)),
          zone_(options.zone),
          draft_(draft),
          writer_(draft, facts_.outline, vocabulary_),
          scans_(media_of(options), draw, draft) {}

    void add(Page page) {
        for (const Phrase& phrase : page.main.phrases) {
            census_.count(phrase);
            vocabulary_.learn(phrase);
        }
        furniture_.learn(page);
        if (page.needs_ocr) {
            scans_.add(page.number);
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
        write_last_page(census_.body());
        scans_.finish();
        if (!damaged_.empty()) {
            draft_.warn(
                fmt::format("The file is damaged on {}, so some text may be missing.", name_pages(damaged_)));
        } else if (was_repaired) {
            draft_.warn("The file is damaged, and was read as far as possible.");
        }
        if (!draft_.has_text() && scans_.empty() && !damaged_.empty()) {
            fail(ErrorCode::bad_input, "This PDF is too damaged to read.");
        }
    }

private:
    void write_last_page(const BodyStyle& body) {
        writer_.write(last_blocks_, last_number_, body);
        scans_.write(last_number_, last_blocks_);
    }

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
        write_last_page(body);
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
    Scans scans_;
    std::deque<Page> waiting_;
    std::size_t waiting_phrases_ = 0;
    std::vector<Block> last_blocks_;  ///< Held back, since their last word may end on the next page.
    int last_number_ = 0;
    std::vector<int> damaged_;
};

}  // namespace

void write_document(Reply& reply, const PageDrawer& draw, const ConvertOptions& options, Draft& draft) {
    Document document(reply.facts(), draw, options, draft);
    int number = 0;
    while (auto drawn = reply.next_page()) {
        document.add(page_of(std::move(*drawn), ++number));
    }
    document.finish(reply.was_repaired());
}

}  // namespace recount::pdf
