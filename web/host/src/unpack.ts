// Decompresses data for the editor. Replies to each order with raw bytes only, and exits at the first failure.
import { readFileSync } from 'node:fs'
import { readLine, writeAll } from './streams.js'

/** Data to decompress: a LAZ file, which gives its point records, or a meshopt-compressed glTF view in base64. */
type Order = { laz: string } | { meshopt: string; count: number; stride: number; filter: string }

async function unpackLaz(file: string): Promise<void> {
  const pointsInPiece = 16_384
  const { createLazPerf } = await import('laz-perf')
  const bytes = readFileSync(file)
  const lazPerf = await createLazPerf({ print: () => undefined })
  const source = lazPerf._malloc(bytes.length)
  lazPerf.HEAPU8.set(bytes, source)
  const reader = new lazPerf.LASZip()
  reader.open(source, bytes.length)
  const length = reader.getPointLength()
  const piece = lazPerf._malloc(pointsInPiece * length)
  for (let left = reader.getCount(); left > 0; left -= pointsInPiece) {
    const end = piece + Math.min(left, pointsInPiece) * length
    for (let point = piece; point < end; point += length) reader.getPoint(point)
    writeAll(lazPerf.HEAPU8.subarray(piece, end))
  }
}

for (let line = readLine(); line !== undefined; line = readLine()) {
  const order = JSON.parse(line) as Order
  if ('laz' in order) {
    await unpackLaz(order.laz)
    break
  }
  const { MeshoptDecoder } = await import('meshoptimizer/decoder')
  await MeshoptDecoder.ready
  const bytes = new Uint8Array(order.count * order.stride)
  MeshoptDecoder.decodeVertexBuffer(
    bytes,
    order.count,
    order.stride,
    Buffer.from(order.meshopt, 'base64'),
    order.filter,
  )
  writeAll(bytes)
}
