import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { crc32 } from 'node:zlib'
import { zipSync } from 'fflate'
import { create } from '../../../src/core/records/edit.ts'
import { Refusal } from '../../../src/core/refusal.ts'
import { readBundle, readFolder } from '../../../src/formats/read.ts'
import { readUpload } from '../../../src/formats/upload.ts'

const ARCHIVES = fileURLToPath(new URL('../../fixtures/archives/', import.meta.url))
export const context = { moment: { now: Date.UTC(2027, 0, 2), zone: 'Asia/Shanghai' }, language: 'en' }

export const bytesOf = (value) =>
  value instanceof Uint8Array ? value : Buffer.from(typeof value === 'string' ? value : JSON.stringify(value))
export const folderOf = (files) => new Map(Object.entries(files).map(([path, value]) => [path, bytesOf(value)]))
export const zipOf = (folder) => Buffer.from(zipSync(Object.fromEntries(folder)))
export const sampleFile = (path) => readFileSync(join(ARCHIVES, path))

export function sampleFolder(path) {
  const root = join(ARCHIVES, path)
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const paths = files.map((file) => join(file.parentPath, file.name))
  return new Map(paths.map((file) => [relative(root, file).replaceAll('\\', '/'), readFileSync(file)]))
}

export const isFolder = (path) => statSync(join(ARCHIVES, path)).isDirectory()
export const read = (value, name = 'file.json') => readBundle(bytesOf(value), name, context)
export const readFiles = (files) => readFolder(files instanceof Map ? files : folderOf(files), 'folder', context)
export const readSample = (path) => (isFolder(path) ? readFiles(sampleFolder(path)) : read(sampleFile(path)))

export function spool() {
  const contents = new Map()
  return {
    contents,
    append: (entry, bytes) => contents.set(entry, Buffer.concat([contents.get(entry) ?? [], bytes].flat())),
    setAside: (value) => () => value,
    onProgress() {},
  }
}
export const upload = (value, name = 'file') => readUpload(Buffer.from(bytesOf(value)), name, context, spool())

export const recordsOf = (bundle, kind?) =>
  bundle.drafts.map((draft) => create(draft, context.moment)).filter((record) => !kind || record.kind === kind)
export const textsOf = (bundle, kind) => recordsOf(bundle, kind).map((record) => record.text)
export const idsOf = (bundle) => bundle.drafts.map((draft) => draft.id)

/** The message of the refusal that `work` throws; any other outcome fails the test. */
export function refusalOf(work) {
  try {
    work()
  } catch (error) {
    if (error instanceof Refusal) return error.message
    throw error
  }
  throw new Error('It was not refused')
}

const dot = (data) => Buffer.from(`iVBORw0KGgoAAAANSUhEUgAAAAQAAAAECAIAAAAmkwkp${data}`, 'base64')
export const PICTURE = dot('AAAAEElEQVR4nGPQyDsBRwzEcQAvEhXhEBKTyQAAAABJRU5ErkJggg==')
export const OTHER_PICTURE = dot('AAAAEUlEQVR4nGP4dcIGjhiI4wAASQEf4bTUKwIAAAAASUVORK5CYII=')
export const GIF = Buffer.from('R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7', 'base64')

export const base64Of = (value) => Buffer.from(bytesOf(value)).toString('base64')

/** A picture with further chunks, each given as its type and the parts of its data. */
export function pngWith(...chunks) {
  const added = chunks.map(([type, ...parts]) => {
    const body = Buffer.concat([type, ...parts].map(bytesOf))
    const chunk = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)])
    chunk.writeUInt32BE(body.length - 4)
    chunk.writeUInt32BE(crc32(body), body.length + 4)
    return chunk
  })
  return Buffer.concat([PICTURE.subarray(0, -12), ...added, PICTURE.subarray(-12)])
}

export const CLOCKMAKER = {
  spec: 'chara_card_v3',
  spec_version: '3.0',
  chat: 'private-chat-name',
  studio: { keep: 1 },
  data: {
    name: '青禾',
    nickname: '小禾',
    description: '{{char}} 在山脚下修钟。\r\n',
    personality: '话少。',
    scenario: '',
    first_mes: '进来避避雨吧，{{user}}。',
    mes_example: '<START>\n{{char}}: 慢了半拍。',
    system_prompt: '',
    post_history_instructions: '不要替 {{user}} 说话。',
    alternate_greetings: ['又是你。'],
    creator_notes: '不发给模型',
    creation_date: 1_700_000_000,
    future_field: [1, { deep: true }],
    extensions: {
      'other/app': { keep: true },
      depth_prompt: { depth: 2, prompt: '记得看表。' },
      regex_scripts: [{ findRegex: 'x' }],
    },
    assets: [
      { type: 'emotion', name: '笑', ext: 'png', uri: `data:image/png;base64,${base64Of(OTHER_PICTURE)}` },
      { type: 'background', name: 'shop', ext: 'png', uri: 'https://example.com/shop.png' },
    ],
    character_book: {
      name: '山城',
      token_budget: 500,
      recursive_scanning: true,
      extensions: { book: 1 },
      entries: [
        {
          id: 7,
          keys: ['钟楼'],
          content: '@@scan_depth 1\n钟楼住着燕子。',
          use_regex: true,
          odd: 'kept',
          insertion_order: 9,
        },
        {
          id: 3,
          keys: [],
          content: '山城多雨。',
          constant: true,
          comment: '天气',
          extensions: { position: 0, sticky: 2 },
        },
      ],
    },
  },
}
