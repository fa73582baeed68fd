import { posix, win32 } from 'node:path'
import { expect, test } from 'vitest'
import { inside } from '../../../src/host/vault/inside.ts'

const SHARED = String.raw`C:\Users\小 满\files`

test.each([String.raw`D:\notes.txt`, String.raw`\\server\share\a`, '/a', String.raw`..\a`, 'a/../../b', '.', ''])(
  'on Windows %j is outside the folder',
  (name) => expect(inside(SHARED, name, win32)).toBeUndefined(),
)

test.each([
  ['为什么?.txt', '为什么？.txt'],
  ['a:b.txt', 'a：b.txt'],
  ['12:30/"x"*<|>.md', String.raw`12：30\＂x＂＊＜｜＞.md`],
  ['CON.txt', 'CON_.txt'],
  ['console.txt', 'console.txt'],
  ['等等.', '等等．'],
])('on Windows %j is stored as %j', (name, stored) => expect(inside(SHARED, name, win32)).toBe(`${SHARED}\\${stored}`))

test('elsewhere a name stays as it is', () => {
  expect(inside('/files', 'a:b?.txt', posix)).toBe('/files/a:b?.txt')
  expect(inside('/files', '../a', posix)).toBeUndefined()
})
