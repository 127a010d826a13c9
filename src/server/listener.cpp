#include <thread>

#include <fmt/format.h>

// The library's 5 would drop a burst of connections.
#define CPPHTTPLIB_LISTEN_BACKLOG 256
#include <httplib.h>

#include "base/stop.hpp"
#include "base/text.hpp"
#include "server/http.hpp"

namespace recount::http {
namespace {

using Handled = httplib::Server::HandlerResponse;

/// A connection has a thread for as long as it is kept alive, and a browser keeps six.
constexpr std::size_t threads = 64;
constexpr std::size_t most_waiting_connections = 512;
constexpr int keep_alive_seconds = 2;
/// The library matches routes with std::regex, which recurses for each character.
constexpr std::size_t longest_posted_path = 100;

[[noreturn]] void refuse_size(std::uint64_t limit) {
    fail(ErrorCode::limit, fmt::format("The body may have at most {} MB.", limit >> 20U));
}

void read_body(const httplib::Request& request, const httplib::ContentReader& reader, std::uint64_t limit,
               const Sink& sink) {
    if (request.is_multipart_form_data()) {
        fail(ErrorCode::usage, "The body is a form.",
             "Send the bytes themselves, as `curl --data-binary` does.");
    }
    if (request.get_header_value_u64("Content-Length") > limit) {
        refuse_size(limit);
    }
    std::uint64_t size = 0;
    const bool is_whole = reader([&](const char* bytes, std::size_t count) {
        size += count;
        if (size > limit) {
            refuse_size(limit);
        }
        throw_if_stopped();
        sink({bytes, count});
        return true;
    });
    if (!is_whole) {
        fail(ErrorCode::usage, "The body ended early, or its encoding is not supported.");
    }
}

void send(Response response, httplib::Response& out) {
    out.status = response.status;
    for (const auto& [name, value] : response.headers) {
        out.headers.erase(name);
        out.set_header(name, value);
    }
    if (!response.body.empty()) {
        out.set_content(std::move(response.body), response.media_type);
    }
}

void answer(const Listener& listener, const httplib::Request& in, const httplib::ContentReader* reader,
            httplib::Response& out) {
    Request request{.method = in.method == "HEAD" ? "GET" : in.method,
                    .path = in.path,
                    .query = {in.params.begin(), in.params.end()},
                    .read_body = [&](std::uint64_t limit, const Sink& sink) {
                        if (reader != nullptr) {
                            read_body(in, *reader, limit, sink);
                        }
                    }};
    for (const auto& [name, value] : in.headers) {
        std::string& all = request.headers[ascii_lower(name)];
        all += (all.empty() ? "" : ", ") + value;
    }
    Result<Response> response = attempt([&] { return listener.respond(request); });
    send(response ? std::move(*response) : problem(response.error()), out);
}

void route(httplib::Server& server, const Listener& listener) {
    server.set_pre_routing_handler([&](const httplib::Request& in, httplib::Response& out) {
        // The library would cut any answer to a range, and send the piece as if it were whole.
        const_cast<httplib::Request&>(in).ranges.clear();
        if (in.method == "POST" && in.path.size() <= longest_posted_path) {
            return Handled::Unhandled;
        }
        answer(listener, in, nullptr, out);
        return Handled::Handled;
    });
    server.Post(R"([\s\S]*)",
                [&](const httplib::Request& in, httplib::Response& out,
                    const httplib::ContentReader& reader) { answer(listener, in, &reader, out); });
    server.set_error_handler([](const httplib::Request& /*in*/, httplib::Response& out) {
        if (out.body.empty()) {
            send(problem(out.status, "The request is not one that this server can read."), out);
        }
    });
}

int bind(httplib::Server& server, const Listener& listener) {
    // The library's own option would let a second server share the port without a word.
    server.set_socket_options(
        [](int socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
    const int port = listener.port == 0 ? server.bind_to_any_port(listener.host) : listener.port;
    if (port < 0 || (listener.port != 0 && !server.bind_to_port(listener.host, port))) {
        fail(ErrorCode::io, fmt::format("Cannot listen on {}, port {}.", listener.host, listener.port),
             "If another program has the port, choose one with --port. --host takes an address of this "
             "machine.");
    }
    return port;
}

}  // namespace

std::string_view title_of(int status) {
    return httplib::status_message(status);
}

void listen(const Listener& listener) {
    httplib::Server server;
    server.new_task_queue = [] {
        return new httplib::ThreadPool(threads, threads, most_waiting_connections);
    };
    server.set_default_headers({listener.headers.begin(), listener.headers.end()})
        .set_payload_max_length(listener.largest_body)
        .set_keep_alive_timeout(keep_alive_seconds)
        .set_tcp_nodelay(true);
    route(server, listener);
    listener.on_ready(bind(server, listener));

    const std::jthread stopper([&](const std::stop_token& has_ended) {
        while (!has_ended.stop_requested()) {
            if (stop_requested() && server.is_running()) {
                server.stop();
                return;  // A second call, while requests are still being finished, would abort.
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
    });
    if (!server.listen_after_bind() && !stop_requested()) {
        fail(ErrorCode::io, "The server can accept no more connections.");
    }
}

}  // namespace recount::http
