#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/draft.hpp"

namespace recount::html {

/// Writes blocks to a Draft inside whatever list items and quotes are open.
class BlockWriter {
public:
    explicit BlockWriter(Draft& draft) : draft_(draft) {}

    /// `marker` is "-" or "3.". Nothing is written for an item without blocks.
    void open_item(std::string_view marker);
    /// Goes on inside the item that was just closed.
    void reopen_item(std::string_view marker);
    void open_quote();
    void close();
    /// The next item starts a list of its own.
    void end_list();

    void block(std::string_view markdown);
    /// Has `write` put blocks into a Draft: the real one where nothing is open, so that long tables stream.
    void blocks(const std::function<void(Draft&)>& write);

private:
    struct Container {
        std::string first;  ///< Before its first line.
        std::string rest;
        bool is_item = false;
        bool has_text = false;
    };

    Draft& draft_;
    std::vector<Container> open_;
    bool in_list_ = false;  ///< Whether the last block was in a list that still goes on.
};

}  // namespace recount::html
