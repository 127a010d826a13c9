#include <map>
#include <string>
#include <utility>
#include <vector>

#include "convert/office/drawing.hpp"
#include "convert/office/readers.hpp"
#include "convert/office/writer.hpp"

namespace recount::office {
namespace {

using xml::Node;
using ListStyles = std::vector<const Node*>;

const Node& placeholder_of(const Node& shape) {
    return shape["nvSpPr"]["nvPr"]["ph"];
}

bool is_body(std::string_view type) {
    return type.empty() || type == "body" || type == "obj";
}

/// A layout or a master: where a slide's placeholders get their bullets from.
struct Template {
    xml::Document xml;
    std::map<std::string_view, const Node*> by_index;
    std::map<std::string_view, const Node*> by_type;
    const Node* body_style = nullptr;
};

struct Slide {
    std::string title;
    Blocks content;
    Blocks footers;
};

class Deck {
public:
    explicit Deck(const Member& presentation) : package_(presentation.package()), writer_(package_.draft()) {
        for (const std::string_view type : {"commentAuthors", "authors"}) {
            const xml::Document list = presentation.related_xml(type);
            for (const Node& author : list.root()) {
                authors_[std::string(author.attribute("id"))] = author.attribute("name");
            }
        }
    }

    void write_slide(const Member& member, int number) {
        const std::vector<std::string> layouts = member.related("slideLayout");
        Slide slide;
        read_shapes(member.xml().root()["cSld"]["spTree"], member, layouts.empty() ? "" : layouts.front(),
                    slide);
        writer_.write_slide(number, slide.title, std::move(slide.content), read_notes(member));
        for (const std::string& name : member.related("comments")) {
            write_comments(package_.xml(name).root(), member);
        }
        writer_.write_running_text(std::move(slide.footers));
        writer_.end_section();
    }

private:
    const Template& load(const std::string& name) {
        const auto [entry, is_new] = templates_.try_emplace(name);
        Template& loaded = entry->second;
        if (is_new) {
            loaded.xml = package_.xml(name);
            loaded.body_style = &loaded.xml.root()["txStyles"]["bodyStyle"];
            for (const Node* shape : loaded.xml.root().find_all("sp")) {
                if (const Node& placeholder = placeholder_of(*shape)) {
                    const Node* style = &(*shape)["txBody"]["lstStyle"];
                    loaded.by_index.try_emplace(placeholder.attribute("idx"), style);
                    loaded.by_type.try_emplace(placeholder.attribute("type"), style);
                }
            }
        }
        return loaded;
    }

    ListStyles inherited_styles(const Node& placeholder, const std::string& layout_name) {
        ListStyles styles;
        if (!placeholder || layout_name.empty()) {
            return styles;
        }
        const auto add = [&](const auto& places, std::string_view key) {
            if (const auto found = places.find(key); found != places.end()) {
                styles.push_back(found->second);
            }
        };
        add(load(layout_name).by_index, placeholder.attribute("idx"));
        const auto [masters, is_new] = masters_.try_emplace(layout_name);
        if (is_new) {
            masters->second = Member(package_, layout_name).related("slideMaster");
        }
        if (is_body(placeholder.attribute("type")) && !masters->second.empty()) {
            const Template& master = load(masters->second.front());
            add(master.by_type, "body");
            styles.push_back(master.body_style);
        }
        return styles;
    }

    /// In the file's order, which is the one that PowerPoint reads aloud.
    void read_shapes(const Node& group, const Member& member, const std::string& layout, Slide& slide) {
        for (const Node& shape : group) {
            Block holder;
            if (shape.name == "sp") {
                read_text_shape(shape, member, layout, slide);
            } else if (shape.name == "pic") {
                add_picture(description_of(shape.find("cNvPr")), holder, package_.draft());
            } else if (shape.name == "graphicFrame") {
                holder.anchor(read_graphic(shape.find("graphicData"), member));
            } else if (shape.name == "grpSp" || shape.name == "AlternateContent") {
                read_shapes(content_of(shape), member, layout, slide);
            }
            if (!holder.runs.empty() || !holder.inside.empty()) {
                slide.content.push_back(std::move(holder));
            }
        }
    }

    void read_text_shape(const Node& shape, const Member& member, const std::string& layout, Slide& slide) {
        const Node& placeholder = placeholder_of(shape);
        const std::string_view type = placeholder.attribute("type");
        if (type == "sldNum" || type == "sldImg" || (type == "dt" && shape.find("fld"))) {
            return;
        }
        const bool is_title = (type == "title" || type == "ctrTitle") && slide.title.empty();
        const bool is_footer = type == "ftr" || type == "hdr" || type == "dt";
        Blocks blocks =
            read_text_body(shape["txBody"], member,
                           is_title || is_footer ? ListStyles() : inherited_styles(placeholder, layout));
        if (is_title) {
            slide.title = plain(blocks);
        } else {  // The holder keeps one shape's list apart from the next one's.
            (is_footer ? slide.footers : slide.content).push_back({.inside = std::move(blocks)});
        }
    }

    Blocks read_notes(const Member& slide) {
        Slide notes;
        for (const std::string& name : slide.related("notesSlide")) {
            const Member member(package_, name);
            read_shapes(member.xml().root()["cSld"]["spTree"], member, "", notes);
        }
        return std::move(notes.content);
    }

    void write_comments(const Node& list, const Member& slide) {
        for (const Node* thread : list.find_all("cm")) {
            std::vector<const Node*> messages = thread->find_all("reply");
            messages.insert(messages.begin(), thread);
            for (const Node* message : messages) {
                Blocks words = read_text_body((*message)["txBody"], slide);
                words.push_back(paragraph((*message)["text"].text()));
                const std::string_view time = message->attribute((*message)["text"] ? "dt" : "created");
                writer_.write(comment(authors_[std::string(message->attribute("authorId"))],
                                      parse_time(time, package_.options().zone), std::move(words)));
            }
        }
    }

    Package& package_;
    Writer writer_;
    std::map<std::string, std::string> authors_;
    std::map<std::string, Template> templates_;
    std::map<std::string, std::vector<std::string>> masters_;  ///< Of each layout.
};

}  // namespace

void read_pptx(const Member& presentation) {
    const xml::Document list = presentation.xml();
    Deck deck(presentation);
    int number = 0;
    for (const Node* slide : list.root()["sldIdLst"].find_all("sldId")) {
        deck.write_slide(Member(presentation.package(), std::string(presentation.target(*slide))), ++number);
    }
}

}  // namespace recount::office
