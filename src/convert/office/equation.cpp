#include "convert/office/equation.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"

namespace recount::office {
namespace {

using xml::Node;
using Words = std::map<std::string_view, std::string_view>;

/// Keeps text from being read as LaTeX, or as Markdown where equations are not rendered.
std::string escaped(std::string_view text) {
    std::string latex;
    for (const char c : text) {
        if (std::string_view("{}$%&#_").contains(c)) {
            latex.append(1, '\\').append(1, c);
        } else if (c == '<' || c == '>') {
            latex.append(" ").append(1, c).append(" ");
        } else {
            latex += c == '\\' ? "∖" : c == '*' ? "∗" : c == '`' ? "‵" : std::string(1, c);
        }
    }
    return latex;
}

std::string between_dollars(std::string_view latex) {
    const std::string line = replace_all(one_line(latex), "](", "] (");
    return line.empty() ? line : "$" + line + "$";
}

std::string script(char sign, std::string_view latex) {
    return latex.empty() ? std::string() : fmt::format("{}{{{}}}", sign, latex);
}

std::string root(std::string_view degree, std::string_view latex) {
    return degree.empty() ? fmt::format("\\sqrt{{{}}}", latex)
                          : fmt::format("\\sqrt[{}]{{{}}}", degree, latex);
}

std::string large_operator(std::string_view sign) {
    static const Words commands{{"∑", "\\sum"},    {"∏", "\\prod"},    {"∫", "\\int"},    {"∬", "\\iint"},
                                {"∭", "\\iiint"},  {"∮", "\\oint"},    {"⋃", "\\bigcup"}, {"⋂", "\\bigcap"},
                                {"⋁", "\\bigvee"}, {"⋀", "\\bigwedge"}};
    const auto found = commands.find(sign);
    return found == commands.end() ? escaped(sign) : std::string(found->second);
}

std::string decorated(std::string_view sign, std::string_view latex) {
    static const Words commands{{"\u0302", "hat"}, {"\u0303", "tilde"}, {"\u0304", "bar"},
                                {"\u0305", "bar"}, {"\u0307", "dot"},   {"\u0308", "ddot"},
                                {"\u20D7", "vec"}, {"⏟", "underbrace"}, {"⏞", "overbrace"}};
    const auto found = commands.find(sign);
    return found == commands.end() ? fmt::format("\\overset{{{}}}{{{}}}", escaped(sign), latex)
                                   : fmt::format("\\{}{{{}}}", found->second, latex);
}

bool is_known_function(std::string_view latex) {
    constexpr auto names = std::to_array<std::string_view>(
        {"sin", "cos", "tan", "cot", "sinh", "cosh", "tanh", "log", "ln", "exp", "lim", "max", "min", "det"});
    return std::ranges::contains(names, latex.substr(0, latex.find_first_of(" _^")));
}

using Convert = std::string (*)(const Node&);

std::string joined(const Node& node, std::string_view name, std::string_view separator, Convert convert) {
    std::vector<std::string> items;
    for (const Node& child : node) {
        if (child.name == name) {
            items.push_back(convert(child));
        }
    }
    return join(items, separator);
}

std::string matrix(std::string_view rows) {
    const bool is_single = !rows.contains("\\\\") && !rows.contains(" & ");
    return is_single ? std::string(rows) : fmt::format("\\begin{{matrix}}{}\\end{{matrix}}", rows);
}

std::string office(const Node& node);

/// A property such as a bracket's sign, which has a default and may be set to nothing.
std::string_view property(const Node& node, std::string_view name, std::string_view fallback) {
    const Node& stated = node[fmt::format("{}Pr", node.name)][name];
    return stated ? utf8_prefix(stated.attribute("val"), 8) : fallback;
}

/// Nothing if `node` is not one of the elements that arrange their parts.
std::optional<std::string> office_structure(const Node& node) {
    const std::string_view name = node.name;
    const auto part = [&](std::string_view child) { return office(node[child]); };
    const auto scripts = [&] { return script('_', part("sub")) + script('^', part("sup")); };
    if (name == "f") {
        return fmt::format(
            fmt::runtime(property(node, "type", "") == "noBar" ? "{{{} \\atop {}}}" : "\\frac{{{}}}{{{}}}"),
            part("num"), part("den"));
    }
    if (name == "sPre") {
        return "{}" + scripts() + part("e");
    }
    if (name == "nary") {
        return large_operator(property(node, "chr", "∫")) + scripts() + " " + part("e");
    }
    if (name == "rad") {
        return root(part("deg"), part("e"));
    }
    if (name == "d") {
        return escaped(property(node, "begChr", "(")) +
               joined(node, "e", escaped(property(node, "sepChr", "|")), office) +
               escaped(property(node, "endChr", ")"));
    }
    if (name == "acc" || name == "groupChr") {
        return decorated(property(node, "chr", name == "acc" ? "\u0302" : "⏟"), part("e"));
    }
    if (name == "bar") {
        return fmt::format("\\{}line{{{}}}", property(node, "pos", "bot") == "top" ? "over" : "under",
                           part("e"));
    }
    if (name == "m" || name == "eqArr") {
        return matrix(joined(node, name == "m" ? "mr" : "e", " \\\\ ", office));
    }
    return {};
}

std::string office(const Node& node) {
    const std::string_view name = node.name;
    if (name == "t") {
        return escaped(node.text());
    }
    if (name == "mr") {
        return joined(node, "e", " & ", office);
    }
    if (name == "del" || name.ends_with("Pr")) {
        return {};
    }
    if (const auto arranged = office_structure(node)) {
        return *arranged;
    }
    std::string latex;
    for (const Node& child : node) {
        const bool is_low = child.name == "sub" || (child.name == "lim" && name == "limLow");
        const bool is_script = is_low || child.name == "sup" || child.name == "lim";
        latex += is_script ? script(is_low ? '_' : '^', office(child)) : office(child);
        latex += child.name == "fName" ? " " : "";
    }
    return name == "func" ? (is_known_function(latex) ? " \\" : " ") + latex : latex;
}

/// The parts of a MathML element, as its name places them.
std::string arrange(std::string_view name, const std::vector<std::string>& parts) {
    if (parts.size() == 2 && name == "mfrac") {
        return fmt::format("\\frac{{{}}}{{{}}}", parts[0], parts[1]);
    }
    if (parts.size() == 2 && name == "mroot") {
        return root(parts[1], parts[0]);
    }
    if (parts.size() == 2 && (name == "msub" || name == "munder" || name == "msup" || name == "mover")) {
        return parts[0] + script(name == "msub" || name == "munder" ? '_' : '^', parts[1]);
    }
    if (parts.size() == 3 && (name == "msubsup" || name == "munderover")) {
        return parts[0] + script('_', parts[1]) + script('^', parts[2]);
    }
    return name == "msqrt" ? root("", join(parts, "")) : join(parts, name == "mtr" ? " & " : "");
}

std::string mathml(const Node& node) {
    const std::string_view name = node.name;
    if (name == "mi" || name == "mn" || name == "mo" || name == "mtext") {
        const std::string text = node.text();
        return count_code_points(text) > 1 && name != "mn" ? " " + escaped(text) + " " : escaped(text);
    }
    if (name == "mtable") {
        return matrix(joined(node, "mtr", " \\\\ ", mathml));
    }
    std::vector<std::string> parts;
    for (const Node& child : node) {
        if (!child.is_text() && !child.name.starts_with("annotation")) {
            parts.push_back(mathml(child));
        }
    }
    return arrange(name, parts);
}

}  // namespace

std::string office_equation(const Node& math) {
    return between_dollars(office(math));
}

std::string mathml_equation(const Node& math) {
    return between_dollars(mathml(math));
}

}  // namespace recount::office
