#include <fmt/format.h>
#include <re2/re2.h>

#include "base/markdown.hpp"
#include "base/text.hpp"
#include "convert/formats.hpp"
#include "convert/html/html.hpp"
#include "convert/json.hpp"
#include "convert/markdown.hpp"
#include "convert/text_input.hpp"

namespace recount {
namespace {

/// Notebooks keep text as one string, or as a list of its lines.
std::string text_of(JsonValue value) {
    std::string text(value.text());
    for (const JsonValue line : value.items()) {
        text += line.text();
    }
    return text;
}

/// What a terminal would be left showing: no colours, and only the last state of a progress bar.
std::string as_shown(std::string text) {
    static const RE2 hidden(R"((?m)\x1B\[[0-9;?]*[A-Za-z]|^[^\n]*\r)");
    text = replace_all(text, "\r\n", "\n");
    RE2::GlobalReplace(&text, hidden, "");
    return mend_json_text(text);
}

void write_markdown(std::string_view source, Draft& draft) {
    std::string markdown = DataFilter().pass(mend_json_text(source));
    Fence fence;
    for (const std::string_view line : split(markdown, '\n')) {
        if (fence) {
            fence = fence.is_closed_by(line) ? Fence{} : fence;
            continue;
        }
        fence = Fence::opened_by(line);
        if (draft.description().title.empty() && !draft.has_text() && heading_level(line) == 1) {
            draft.description().title = heading_text(line);
        }
    }
    // A cell's end closes its block of code.
    draft.block(fence ? markdown + "\n" + std::string(fence.length, fence.mark) : markdown);
}

void write_output(JsonValue output, Draft& draft) {
    const JsonValue data = output["data"];
    const std::string page = mend_json_text(text_of(data["text/html"]));
    if (output["ename"]) {
        draft.code(as_shown(fmt::format("{}: {}", output["ename"].text(), output["evalue"].text())),
                   "output");
    } else if (data["text/markdown"]) {
        write_markdown(text_of(data["text/markdown"]), draft);
    } else if (page.contains("<table") || (!page.empty() && !data["text/plain"])) {
        html::write(page, draft);
    } else if (!data["image/png"] && !data["image/jpeg"] && !data["image/svg+xml"]) {
        draft.code(as_shown(text_of(output["text"]) + text_of(data["text/plain"])), "output");
    }
}

void write_cell(JsonValue cell, std::string_view language, Draft& draft) {
    const std::string source = text_of(cell["source"]) + text_of(cell["input"]);
    const std::string_view type = cell["cell_type"].text();
    if (type == "markdown") {
        write_markdown(source, draft);
    } else if (type == "heading") {
        draft.heading(static_cast<int>(cell["level"].integer().value_or(1)), mend_json_text(source));
    } else {
        draft.code(mend_json_text(source), type == "code" ? language : "");
    }
    for (const JsonValue output : cell["outputs"].items()) {
        write_output(output, draft);
    }
}

Match recognise_notebook(const Probe& probe) {
    return probe.extension == "ipynb" ? Match::by_name : Match::none;
}

void convert_notebook(const Input& input, Draft& draft) {
    TextInput text(input, draft);
    JsonParser parser;
    const JsonValue notebook =
        require(parser.parse(text.stream().read_all(input.options.limits.whole_file_bytes)));
    // Before version 4 of the format, the cells were in a worksheet.
    const JsonValue cells = notebook["cells"] ? notebook["cells"] : notebook["worksheets"].first()["cells"];
    if (cells.kind() != JsonValue::Kind::array) {
        fail(ErrorCode::bad_input, "It is not a Jupyter notebook: it has no list of cells.");
    }
    const JsonValue about = notebook["metadata"];
    const JsonValue named = about["language_info"]["name"];
    const std::string language =
        ascii_lower(mend_json_text((named ? named : about["kernelspec"]["language"]).text()));
    draft.description().title = one_line(mend_json_text(about["title"].text()));
    if (!language.empty()) {
        draft.description().metadata["language"] = {.values = {language}};
    }
    for (const JsonValue cell : cells.items()) {
        write_cell(cell, language, draft);
    }
    text.check_charset();
}

}  // namespace

const Converter notebook_converter{
    .name = "notebook", .recognise = recognise_notebook, .convert = convert_notebook};

}  // namespace recount
