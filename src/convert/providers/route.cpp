#include "convert/providers/route.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "convert/markdown.hpp"
#include "convert/media/media.hpp"
#include "convert/providers/provider.hpp"

namespace recount {
namespace {

/// What a provider does not tell of a file.
struct Particulars {
    Description description;
    std::optional<int> last_page;
};

bool is_office_type(std::string_view type) {
    constexpr auto types = std::to_array<std::string_view>(
        {"doc", "docx", "ppt", "pptx", "xls", "xlsx", "odt", "odp", "ods", "rtf", "pages", "key", "numbers"});
    return std::ranges::contains(types, type);
}

/// One file's way along its order.
class Relay {
public:
    Relay(const Converter* native, std::string_view type, const ProviderSettings& settings,
          const Input& input, Draft& draft)
        : native_(native),
          type_(type),
          settings_(settings),
          input_(input),
          draft_(draft),
          given_(draft.description()),
          copy_(type, input.bytes) {}

    Provenance run() {
        for (const std::string& name : settings_.orders.find(type_)->second) {
            const Provider* provider = find_provider(name);
            if (provider == nullptr && native_ == nullptr) {
                continue;
            }
            const Result<std::string> id =
                provider == nullptr ? native_->id() : identify(*provider, settings_);
            if (!id) {
                give_way(id.error(), false);
            } else if (try_with(provider, *id)) {
                return conclude(*id);
            } else {
                passed_over_.push_back(*id);
            }
        }
        if (verdict_) {
            fail(*verdict_, join(reasons_, " "));
        }
        warn_of_reasons();
        return {};
    }

private:
    /// Null is the native converter. False if it gives way.
    bool try_with(const Provider* provider, const std::string& id) {
        const Result<void> done = attempt(
            [&] { provider == nullptr ? read_natively(input_.options, draft_) : read_with(*provider); });
        // What is written cannot be taken back.
        if (!done && (draft_.has_text() || done.error().code == ErrorCode::interrupted)) {
            throw Failure(done.error());
        }
        if (draft_.has_text()) {
            return true;
        }
        if (done) {
            reasons_.push_back(fmt::format("{} found no text.", id));
            reasons_.append_range(draft_.description().warnings);
        } else {
            give_way(done.error(), provider == nullptr);
        }
        draft_.description() = given_;
        draft_.locate({});
        return false;
    }

    /// If all give way, the native converter's error says what kind of failure that is, else the first.
    void give_way(const Error& error, bool is_native) {
        reasons_.push_back(error.message());
        if (is_native || !verdict_) {
            verdict_ = error.code;
        }
    }

    void read_natively(const ConvertOptions& options, Draft& draft) const {
        FileStream bytes(copy_.file());
        native_->convert(
            {.name = input_.name, .bytes = bytes, .options = options, .subtitles = input_.subtitles}, draft);
    }

    /// The native converter takes a fraction of a provider's time, and knows the format's metadata.
    [[nodiscard]] Particulars learn_particulars() const {
        Particulars learnt{.description = given_};
        Draft discarded([&](const Description& /*description*/, const Part& part) {
            for (const Mark& mark : part.source_map) {
                learnt.last_page = std::max(learnt.last_page, mark.location.page);
            }
        });
        discarded.description() = given_;
        ConvertOptions without_tools = input_.options;
        without_tools.media.reset();
        const auto read = [&] {
            read_natively(without_tools, discarded);
            discarded.finish();
        };
        if (native_ != nullptr && attempt(read)) {
            learnt.description = std::move(discarded.description());
            learnt.description.warnings.clear();
            learnt.description.attachments.clear();
        } else {
            learnt.description.author = is_office_type(type_) ? Role::owner : Role::other;
        }
        return learnt;
    }

    void read_with(const Provider& provider) {
        std::vector<MarkdownSlice> excerpts =
            split_at_marks(copy_.convert(provider, settings_), type_, provider.read_mark);
        if (excerpts.empty()) {
            return;
        }
        Particulars particulars = learn_particulars();
        if (type_ == "pdf" && excerpts.size() == 1 && !excerpts.front().location.page) {
            excerpts = split_at_form_feeds(excerpts.front().markdown, particulars.last_page);
        }
        draft_.description() = std::move(particulars.description);
        draft_.toolwork() = {};
        for (const MarkdownSlice& excerpt : excerpts) {
            copy_markdown(excerpt.markdown, excerpt.location, draft_);
        }
    }

    void warn_of_reasons() {
        for (const std::string& reason : reasons_) {
            draft_.warn(reason);
        }
    }

    Provenance conclude(const std::string& id) {
        if (!reasons_.empty()) {
            reasons_.push_back(fmt::format("It was converted by {} instead.", id));
        }
        warn_of_reasons();
        return {.converter = id, .passed_over = join(passed_over_, " ")};
    }

    const Converter* native_;
    std::string_view type_;
    const ProviderSettings& settings_;
    const Input& input_;
    Draft& draft_;
    Description given_;
    ProviderInput copy_;
    std::vector<std::string> reasons_;
    std::vector<std::string> passed_over_;
    std::optional<ErrorCode> verdict_;
};

}  // namespace

Result<Route> Route::choose(std::string_view name, Stream& bytes, const ProviderSettings& settings) {
    const Result<const Converter*> native = choose_converter(name, bytes);
    const std::string extension = file_extension(name);
    const auto order = settings.orders.find(provider_type(extension));
    if (order == settings.orders.end()) {
        return native.transform([&](const Converter* converter) { return Route(converter, {}, settings); });
    }
    std::vector<std::string> reasons;
    for (const std::string& step : order->second) {
        const Provider* provider = find_provider(step);
        const auto ignore = [](const auto& /*found*/) {};
        const Result<void> is_there =
            provider == nullptr ? native.transform(ignore) : locate(*provider).transform(ignore);
        if (is_there) {
            return Route(native.value_or(nullptr), order->first, settings);
        }
        reasons.push_back(is_there.error().message());
    }
    return std::unexpected(Error{.code = ErrorCode::unavailable, .problem = join(reasons, " ")});
}

Provenance Route::convert(const Input& input, Draft& draft) const {
    Provenance made;
    if (has_providers()) {
        made = Relay(native_, type_, *settings_, input, draft).run();
    } else {
        native_->convert(input, draft);
        made.converter = native_->id();
    }
    if (const std::vector<std::string>& tools = draft.toolwork().tools; !tools.empty()) {
        draft.description().metadata[std::string(tools_field)] = {.values = tools, .is_list = true};
    }
    return made;
}

}  // namespace recount
