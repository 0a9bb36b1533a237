// Serves the working directory on the loopback address. Prints its address, each request, and each line that it is sent.
import { readFile } from 'node:fs'
import { createServer } from 'node:http'

const server = createServer((request, response) => {
  const path = new URL(request.url, 'http://any').pathname.replace(/\/$/, '/index.html')
  console.log(request.method, request.url)
  readFile(`.${path}`, (error, bytes) => {
    const type = path.endsWith('.html') ? 'text/html' : 'text/javascript'
    response.writeHead(error ? 404 : 200, { 'content-type': type, 'access-control-allow-origin': '*' }).end(bytes)
  })
})
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`))
process.stdin.pipe(process.stdout)
