// `recount-picture PIXELS` reads a picture on its standard input, and writes it as a JPEG file that is
// upright, at most PIXELS along its longer side, and holds nothing but pixels.

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>

#include <leptonica/allheaders.h>
#include <sys/resource.h>
#include <unistd.h>

#include "picture_worker/first_frame.hpp"
#include "picture_worker/orientation.hpp"

namespace recount {
namespace {

constexpr int jpeg_quality = 85;
constexpr l_uint32 white = 0xFFFFFF00;

using Pixels = std::unique_ptr<PIX, decltype([](PIX* pixels) { pixDestroy(&pixels); })>;

std::string read_input() {
    std::string file;
    std::array<char, 65536> buffer{};
    for (ssize_t size = 0; (size = ::read(STDIN_FILENO, buffer.data(), buffer.size())) > 0;) {
        file.append(buffer.data(), static_cast<std::size_t>(size));
    }
    return file;
}

Pixels decode(const std::string& file, int longest) {
    const auto* bytes = reinterpret_cast<const l_uint8*>(file.data());
    int format = 0;
    int width = 0;
    int height = 0;
    pixReadHeaderMem(bytes, file.size(), &format, &width, &height, nullptr, nullptr, nullptr);
    if (format != IFF_JFIF_JPEG) {
        return Pixels(pixReadMem(bytes, file.size()));
    }
    // A JPEG file is decoded at a half, a quarter or an eighth of its size for much less time and memory.
    int reduction = 1;
    while (reduction < 8 && std::max(width, height) / (2 * reduction) >= longest) {
        reduction *= 2;
    }
    return Pixels(pixReadMemJpeg(bytes, file.size(), 0, reduction, nullptr, L_JPEG_CONTINUE_WITH_BAD_DATA));
}

/// What is transparent becomes white, where dropping the channel would often leave black on black.
Pixels in_colour(const Pixels& picture) {
    const Pixels mapped(pixRemoveColormap(picture.get(), REMOVE_CMAP_BASED_ON_SRC));
    Pixels colour(pixConvertTo32(mapped.get()));
    const bool has_alpha = colour && pixGetSpp(colour.get()) == 4;
    return has_alpha ? Pixels(pixAlphaBlendUniform(colour.get(), white)) : std::move(colour);
}

Pixels scaled_down(Pixels picture, int longest) {
    const int width = pixGetWidth(picture.get());
    const int height = pixGetHeight(picture.get());
    const int side = std::max(width, height);
    if (side <= longest) {
        return picture;
    }
    const auto scaled = [&](long size) { return std::max(1, static_cast<int>(size * longest / side)); };
    return Pixels(pixScaleToSize(picture.get(), scaled(width), scaled(height)));
}

Pixels upright(Pixels picture, int orientation) {
    struct Correction {
        bool mirrors;
        int quarter_turns;  ///< Clockwise, after that.
    };
    constexpr std::array<Correction, 8> corrections{
        {{false, 0}, {true, 0}, {false, 2}, {true, 2}, {true, 3}, {false, 1}, {true, 1}, {false, 3}}};
    const Correction correction = corrections.at(static_cast<std::size_t>(orientation - 1));
    if (correction.mirrors) {
        picture.reset(pixFlipLR(nullptr, picture.get()));
    }
    return Pixels(pixRotateOrth(picture.get(), correction.quarter_turns));
}

bool prepare(int longest) {
    const std::string file = first_frame(read_input());
    // Leptonica's functions give nothing when they are given nothing.
    const Pixels picture =
        upright(scaled_down(in_colour(decode(file, longest)), longest), exif_orientation(file));
    if (!picture) {
        return false;
    }
    pixSetText(picture.get(), nullptr);  // The original's comment, which would be written again.
    l_uint8* bytes = nullptr;
    std::size_t size = 0;
    const bool is_encoded = pixWriteMemJpeg(&bytes, &size, picture.get(), jpeg_quality, 0) == 0;
    const std::unique_ptr<l_uint8, decltype(&lept_free)> owned(bytes, lept_free);
    return is_encoded && std::fwrite(bytes, 1, size, stdout) == size && std::fflush(stdout) == 0;
}

}  // namespace
}  // namespace recount

int main(int count, char** words) {
    const long longest = count == 2 ? std::strtol(words[1], nullptr, 10) : 0;
    if (longest < 1) {
        (void)std::fputs("Recount starts this program itself. Try: recount ingest FILE\n", stderr);
        return 2;
    }
    const rlimit no_core_files{};  // One would hold the user's picture.
    ::setrlimit(RLIMIT_CORE, &no_core_files);
    return recount::prepare(static_cast<int>(longest)) ? 0 : 1;
}
