#pragma once

#include "core/draw/drawing.h"

#include <map>
#include <unordered_map>

namespace shakedown::play {

/// Turns drawings, one after another, into the bytes that `web/play/src/drawing.ts` reads. Every text and array is a
/// numbered block, and a block that the drawing before also had is not sent again. Optional layers are left out.
class DrawingStream {
public:
    /// The image file of each texture that is to be sent. Other meshes keep their plain colours.
    using Pictures = std::map<const Texture*, std::string>;

    explicit DrawingStream(Pictures pictures = {}) : m_pictures(std::move(pictures)) {}

    /// Of a cloud of points, only the first `pointShare` are sent.
    std::string encode(const Drawing& drawing, double pointShare = 1);

private:
    using Blocks = std::unordered_map<std::string, std::uint32_t>;

    template <class T>
    void put(const T& plain);
    void putBlock(const std::string& bytes);
    void putMesh(const Mesh& mesh, double share);
    void putStrokes(const Strokes& strokes);

    Pictures m_pictures;
    std::string m_bytes;
    std::uint32_t m_blockCount = 0;
    Blocks m_blocks;
    Blocks m_earlierBlocks;
};

/// What an animator's drawing has only when scenery is asked for.
Drawing sceneryIn(Drawing whole, const Drawing& moving);

} // namespace shakedown::play
