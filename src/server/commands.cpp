#include "server/commands.hpp"

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "server/background.hpp"
#include "server/mcp.hpp"
#include "server/routes.hpp"

namespace recount {
namespace {

constexpr int default_port = 7326;
constexpr int last_port = 65535;

std::vector<std::pair<std::string, std::string>> protective_headers() {
    return {
        {"Content-Security-Policy",
         "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
         "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "
         "'none'"},
        {"X-Content-Type-Options", "nosniff"},
        {"Referrer-Policy", "no-referrer"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cross-Origin-Opener-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
    };
}

int port_of(const Arguments& arguments) {
    const auto port = arguments.has("port") ? parse_integer(arguments.text("port")) : default_port;
    if (!port || *port < 0 || *port > last_port) {
        fail(ErrorCode::usage, fmt::format("--port must be a whole number from 0 to {}.", last_port));
    }
    return static_cast<int>(*port);
}

Answer serve(const Call& call) {
    const Settings& settings = call.workspace.settings();
    const std::string given_host = call.arguments.text("host");
    const std::string host = given_host.empty() ? "127.0.0.1" : given_host;
    const Gate gate(host, settings.text("server.hosts"), std::string(trim(environment("RECOUNT_TOKEN"))));
    Service service(call.workspace, call.arguments.flag("allow_write"));
    const Routes routes(call.workspace, service, gate);
    std::optional<Background> background;
    const auto begin = [&](int port) {
        // Opened now, it is shared by all threads. If it cannot be, the first search that needs it says why.
        (void)call.workspace.embedder(Download::never);
        if (service.allows_writing()) {
            background.emplace(call.workspace);
        }
        call.observer.interim(Json::object(
            {{"url", fmt::format("http://{}:{}/", host.contains(':') ? "[" + host + "]" : host, port)},
             {"store", call.workspace.config().store.name()},
             {"allow_write", service.allows_writing()},
             {"token_required", gate.needs_token()}}));
    };
    http::listen({.host = host,
                  .port = port_of(call.arguments),
                  .headers = protective_headers(),
                  .largest_body = settings.number("server.upload_mb") << 20U,
                  .on_ready = begin,
                  .respond = [&](const http::Request& request) { return routes.respond(request); }});
    return {};
}

Answer mcp(const Call& call) {
    Service service(call.workspace, call.arguments.flag("allow_write"));
    serve_mcp_on_stdio(service, call.observer.row);
    return {};
}

}  // namespace

std::vector<Operation> serving_operations() {
    using enum Parameter::Type;
    return {
        {"serve",
         "Serve the web app, HTTP and MCP, until Ctrl-C.",
         {{"host", text, "ADDRESS",
           "127.0.0.1 unless given. Any but a loopback address needs RECOUNT_TOKEN."},
          {"port", text, "N", "7326 unless given; 0 takes any that is free."},
          {"allow_write", flag, "", "Accept uploads, notes and decisions, and run pending work."}},
         true,
         serve,
         Reach::local},
        // A signal ends it at once, which a note that is being stored survives as it does a crash.
        {"mcp",
         "Serve MCP on standard input and output, for an agent.",
         {{"allow_write", flag, "", "Offer the tool `remember`."}},
         false,
         mcp,
         Reach::local},
    };
}

}  // namespace recount
