// These tests read text alone. Where a name is looked up, the test answers.

#include "inference/addresses.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"

namespace recount {
namespace {

bool is_private_link(const std::string& host) {
    const std::optional<WebAddress> address = parse_web_address("http://" + host + "/a.mp4");
    return !address || is_private_host(address->host);
}

HostResolver answering(const std::vector<std::string>& addresses) {
    return [addresses](const std::string& /*host*/) { return addresses; };
}

TEST(Addresses, OnlyHttpAndHttpsAreWebAddresses) {
    EXPECT_EQ(parse_web_address("HTTPS://Example.ORG/a/../b.mp3#t").value_or(WebAddress{}).url,
              "https://example.org/b.mp3");
    for (const char* text : {"ftp://example.org/a.mp3", "file:///a.mp3", "example.org/a.mp3", "--help"}) {
        EXPECT_FALSE(parse_web_address(text)) << text;
    }
}

TEST(Addresses, LocalAndPrivateHostsAreKnownInEverySpelling) {
    for (const char* host : {"localhost",
                             "LOCALHOST.",
                             "a.localhost",
                             "nas",
                             "nas.local",
                             "db.internal",
                             "127.0.0.1",
                             "127.1",
                             "2130706433",
                             "0x7f.0.0.1",
                             "0177.0.0.1",
                             "%31%32%37.0.0.1",
                             "１２７.０.０.１",
                             "127.0.0.1.",
                             "0",
                             "10.1.2.3",
                             "172.31.0.1",
                             "192.168.0.9",
                             "169.254.0.7",
                             "100.64.0.1",
                             "224.0.0.1",
                             "[::1]",
                             "[::]",
                             "[::ffff:10.0.0.1]",
                             "[fe80::1]",
                             "[fd00::1]",
                             "[64:ff9b::a00:1]",
                             "[2002:a00:1::]",
                             "example.org@127.0.0.1"}) {
        EXPECT_TRUE(is_private_link(host)) << host;
    }
}

TEST(Addresses, PublicHostsPass) {
    for (const char* host :
         {"example.org", "local.example.org:8443", "203.0.113.5", "172.32.0.1", "[2001:db8::1]"}) {
        EXPECT_FALSE(is_private_link(host)) << host;
    }
}

TEST(Addresses, ANameIsPrivateIfAnyOfItsAddressesIs) {
    EXPECT_FALSE(leads_to_private_host("example.org", answering({"203.0.113.5", "2001:db8::1"})));
    EXPECT_TRUE(leads_to_private_host("example.org", answering({"203.0.113.5", "10.0.0.1"})));
    EXPECT_TRUE(leads_to_private_host("example.org", answering({"fe80::1%eth0"})));
}

TEST(Addresses, ANameWithoutAddressesIsNotTakenAsPublic) {
    EXPECT_THROW((void)leads_to_private_host("example.org", answering({})), Failure);
}

TEST(Addresses, AddressesAndPrivateNamesAreNotLookedUp) {
    EXPECT_TRUE(leads_to_private_host("nas.local", answering({"203.0.113.5"})));
    EXPECT_FALSE(leads_to_private_host("203.0.113.5", answering({"10.0.0.1"})));
}

}  // namespace
}  // namespace recount
