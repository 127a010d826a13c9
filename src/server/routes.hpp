#pragma once

#include "server/gate.hpp"
#include "server/http.hpp"
#include "server/service.hpp"

namespace recount {

/// What the server answers at each path. Usable from several threads.
class Routes {
public:
    Routes(const Workspace& workspace, Service& service, const Gate& gate)
        : workspace_(workspace), service_(service), gate_(gate) {}

    [[nodiscard]] http::Response respond(const http::Request& request) const;

private:
    [[nodiscard]] http::Response open_page(const http::Request& request) const;
    [[nodiscard]] http::Response call(const std::string& name, const http::Request& request) const;
    [[nodiscard]] http::Response upload(const http::Request& request) const;
    [[nodiscard]] http::Response follow_upload(const std::string& id) const;

    const Workspace& workspace_;
    Service& service_;
    const Gate& gate_;
};

}  // namespace recount
