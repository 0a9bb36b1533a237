// Reads one line that names a page, and replies with the page's outline. It runs none of the page's code.
import { outlineOfAddress } from './page/address_outline.js'
import { Complaint } from './complaint.js'
import { outlineOfFile } from './page/file_outline.js'
import { readLine, writeMessage } from './streams.js'

const order = JSON.parse(readLine() ?? '') as {
  file: string
  query: string
  address: string
  root: string
  near: string[]
}
try {
  writeMessage(
    order.file
      ? outlineOfFile(order.file, order.query, order.root)
      : await outlineOfAddress(order.address, order.root, order.near),
  )
} catch (thrown) {
  writeMessage({ error: thrown instanceof Complaint ? thrown.message : `the page cannot be read: ${String(thrown)}` })
}
