#include "inference/http.hpp"

#include <algorithm>
#include <memory>
#include <optional>

#include <curl/curl.h>
#include <fmt/format.h>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/stop.hpp"
#include "base/text.hpp"

namespace recount {
namespace {

constexpr std::size_t max_body_bytes = std::size_t{64} << 20U;
constexpr long max_redirects = 10;

struct Exchange {
    CURL* curl = nullptr;
    const HttpRequest* request = nullptr;
    HttpResponse response;
    std::optional<Error> error;  ///< An exception cannot pass through libcurl.
    std::unique_ptr<curl_mime, void (*)(curl_mime*)> form{nullptr, curl_mime_free};
};

CURL* thread_handle() {
    [[maybe_unused]] static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    thread_local const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
    curl_easy_reset(handle.get());
    return handle.get();
}

int status_of(CURL* curl) {
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return static_cast<int>(status);
}

void take_body(Exchange& exchange, std::string_view bytes) {
    exchange.response.status = status_of(exchange.curl);
    if (exchange.request->receive && exchange.response.ok()) {
        curl_off_t size = 0;
        curl_easy_getinfo(exchange.curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &size);
        exchange.request->receive(bytes, static_cast<std::uint64_t>(std::max<curl_off_t>(size, 0)));
    } else if (exchange.response.body.size() + bytes.size() <= max_body_bytes) {
        exchange.response.body += bytes;
    } else {
        fail(ErrorCode::limit, fmt::format("The answer from {} is larger than {} MiB.",
                                           url_origin(exchange.request->url), max_body_bytes >> 20U));
    }
}

std::size_t on_body(const char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
    auto& exchange = *static_cast<Exchange*>(context);
    if (const auto taken = attempt([&] { take_body(exchange, {bytes, size}); }); !taken) {
        exchange.error = taken.error();
        return CURL_WRITEFUNC_ERROR;
    }
    return size;
}

std::size_t on_header(const char* bytes, std::size_t /*one*/, std::size_t size, void* context) {
    const std::string_view line(bytes, size);
    if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
        static_cast<Exchange*>(context)->response.headers.emplace_back(ascii_lower(line.substr(0, colon)),
                                                                       trim(line.substr(colon + 1)));
    }
    return size;
}

int on_tick(void* /*context*/, curl_off_t /*expected*/, curl_off_t /*received*/, curl_off_t /*to_send*/,
            curl_off_t /*sent*/) {
    return stop_requested() ? 1 : 0;
}

/// Empty for libcurl's own, which only the build's environment has. The library reads no variables itself.
std::string certificates_file() {
    for (const char* variable : {"CURL_CA_BUNDLE", "SSL_CERT_FILE"}) {
        if (std::string file = environment(variable); !file.empty()) {
            return file;
        }
    }
    // The system's come first, since they are kept up to date: Debian's and Arch's, Fedora's, and SUSE's.
    for (const std::filesystem::path& file : std::initializer_list<std::filesystem::path>{
             "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
             "/etc/ssl/ca-bundle.pem", program_folder() / "cacert.pem"}) {
        if (std::error_code unreadable; std::filesystem::is_regular_file(file, unreadable)) {
            return file;
        }
    }
    return {};
}

void trust_certificates(CURL* curl) {
    if (const std::string file = certificates_file(); !file.empty()) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, file.c_str());
        curl_easy_setopt(curl, CURLOPT_PROXY_CAINFO, file.c_str());
    }
}

void post_form(Exchange& exchange) {
    exchange.form.reset(curl_mime_init(exchange.curl));
    for (const FormField& field : exchange.request->form) {
        curl_mimepart* part = curl_mime_addpart(exchange.form.get());
        curl_mime_name(part, field.name.c_str());
        curl_mime_data(part, field.value.data(), field.value.size());
        curl_mime_filename(part, field.file_name.empty() ? nullptr : field.file_name.c_str());
    }
    curl_easy_setopt(exchange.curl, CURLOPT_MIMEPOST, exchange.form.get());
}

void configure(Exchange& exchange) {
    CURL* curl = exchange.curl;
    const HttpRequest& request = *exchange.request;
    curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "recount");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    // Otherwise giving up waits for a name look-up that hangs.
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, long{request.connect_seconds});
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, long{request.total_seconds});
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, long{request.silence_seconds});
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &exchange);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &exchange);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_tick);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    trust_certificates(curl);
    if (!request.bearer_token.empty()) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request.bearer_token.c_str());
    }
    if (!request.form.empty()) {
        post_form(exchange);
    } else if (request.json.empty()) {
        curl_easy_setopt(curl, CURLOPT_NOBODY, request.headers_only ? 1L : 0L);
        // A POST carries the user's text, which goes only where the user said.
        curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
        curl_easy_setopt(curl, CURLOPT_MAXREDIRS, max_redirects);
    } else {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.json.c_str());
        curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.is_put ? "PUT" : nullptr);
    }
}

Error transport_error(CURLcode code, const std::string& url) {
    const std::string origin = url_origin(url);
    switch (code) {
        case CURLE_COULDNT_RESOLVE_PROXY:
        case CURLE_COULDNT_RESOLVE_HOST:
        case CURLE_COULDNT_CONNECT:
        case CURLE_SSL_CONNECT_ERROR:
        case CURLE_SSL_CACERT_BADFILE:
        case CURLE_PEER_FAILED_VERIFICATION:
        case CURLE_UNSUPPORTED_PROTOCOL:
        case CURLE_URL_MALFORMAT:
            return {.code = ErrorCode::unavailable,
                    .problem = fmt::format("Cannot reach {}: {}.", origin, curl_easy_strerror(code))};
        default:
            return {.code = ErrorCode::temporary,
                    .problem = fmt::format("No whole answer from {}: {}.", origin, curl_easy_strerror(code))};
    }
}

HttpResponse perform(const HttpRequest& request) {
    throw_if_stopped();
    if (std::ranges::any_of(request.bearer_token, [](char c) { return c <= ' ' || c > '~'; })) {
        fail(ErrorCode::unavailable,
             fmt::format("The key for {} holds a character that no key has.", url_origin(request.url)));
    }
    Exchange exchange{.curl = thread_handle(), .request = &request};
    configure(exchange);
    const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
        request.json.empty() ? nullptr : curl_slist_append(nullptr, "Content-Type: application/json"),
        curl_slist_free_all);
    curl_easy_setopt(exchange.curl, CURLOPT_HTTPHEADER, headers.get());

    const CURLcode code = curl_easy_perform(exchange.curl);
    if (code != CURLE_OK) {
        throw_if_stopped();
        throw Failure(exchange.error.value_or(transport_error(code, request.url)));
    }
    exchange.response.status = status_of(exchange.curl);
    return std::move(exchange.response);
}

}  // namespace

std::string_view HttpResponse::header(std::string_view name) const {
    const auto found = std::ranges::find(headers, name, &std::pair<std::string, std::string>::first);
    return found == headers.end() ? std::string_view() : found->second;
}

Result<HttpResponse> send(const HttpRequest& request) {
    return attempt([&] { return perform(request); });
}

std::string url_origin(const std::string& url) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
    const auto part = [&](CURLUPart which) {
        char* text = nullptr;
        curl_url_get(parsed.get(), which, &text, 0);
        const std::unique_ptr<char, void (*)(void*)> owned(text, curl_free);
        return std::string(text == nullptr ? "" : text);
    };
    if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) {
        return {};
    }
    const std::string scheme = part(CURLUPART_SCHEME);
    if (scheme != "http" && scheme != "https") {
        return {};
    }
    const std::string port = part(CURLUPART_PORT);
    return fmt::format("{}://{}{}{}", scheme, part(CURLUPART_HOST), port.empty() ? "" : ":", port);
}

}  // namespace recount
