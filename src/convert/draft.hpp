#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "domain/representation.hpp"

namespace recount {

/// When it is worth converting the same bytes again.
enum class Revisit : std::uint8_t {
    never,
    after_setup,  ///< Something was left out for want of a tool.
    next_run,     ///< Something was left out because a server did not answer.
};

/// How the programs that read pictures and sound took part in a conversion.
struct Toolwork {
    std::vector<std::string> tools;  ///< Those that ran, each once.
    Revisit revisit = Revisit::never;
};

/// The Markdown that a converter is writing. It hands on a part whenever enough has gathered, so a converter
/// that streams needs little memory. For one thread at a time.
class Draft {
public:
    using PartSink = std::function<void(const Description&, Part)>;

    /// A part ends at the first record boundary past this size.
    static constexpr std::size_t part_bytes = std::size_t{256} * 1024;

    explicit Draft(PartSink sink) : sink_(std::move(sink)) {}

    /// Set the title, time and author before writing: each part's context headers are made from them.
    [[nodiscard]] Description& description() { return description_; }
    /// Keeps the first few distinct warnings, and says so if there are more.
    void warn(std::string sentence);

    /// What is written next comes from here, and was derived as the location says.
    void locate(Location location);

    /// One or more whole blocks, set off from their neighbours by empty lines. Blank text writes nothing.
    void block(std::string_view markdown);
    void heading(int level, std::string_view markdown);
    void code(std::string_view text, std::string_view language);

    /// `label` and then `words`, both exactly as given. Nothing in a turn opens a section or affects the
    /// next turn, so words need no escapes. Blank words write nothing.
    void turn(Turn turn, std::string_view label, std::string_view words);

    /// Starts a table. Cells are plain text or inline Markdown; bars and line breaks in them are made safe.
    void table(std::span<const std::string> header);
    /// A short row is padded to the header's width; a long one has its last cells joined.
    void row(std::span<const std::string> cells);

    /// Appends exactly `text`, for formats that are Markdown already.
    void verbatim(std::string_view text);
    /// Says that a part may end here. All of the above but `verbatim` do so themselves.
    void boundary();
    [[nodiscard]] bool is_part_full() const { return part_.markdown.size() >= part_bytes; }

    [[nodiscard]] Toolwork& toolwork() { return toolwork_; }

    /// Hands on the last part. A document without text has no parts.
    void finish();
    [[nodiscard]] bool has_text() const { return has_text_; }

private:
    void open_block();
    void hand_on();

    PartSink sink_;
    Description description_;
    Toolwork toolwork_;
    Part part_;
    Location location_;
    std::string table_head_;  ///< Written again at the start of each part that the table runs into.
    std::size_t table_width_ = 0;
    bool has_text_ = false;
};

}  // namespace recount
