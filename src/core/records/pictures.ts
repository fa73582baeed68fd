import { imageDimensionsFromData } from 'image-dimensions'
import { Refusal } from '../refusal.ts'

const ACCEPTED = ['png', 'jpeg', 'gif', 'webp']

/** The media type that the bytes really are, if it is one that we show. */
export function pictureType(bytes: Uint8Array): string | undefined {
  const type = imageDimensionsFromData(bytes)?.type
  return type && ACCEPTED.includes(type) ? `image/${type}` : undefined
}

export function checkPicture(name: string, bytes: Uint8Array, limit: number): void {
  if (!pictureType(bytes)) {
    throw new Refusal(
      'invalid',
      `${name} 不是 PNG、JPEG、GIF 或 WebP 图片`,
      `${name} is not a PNG, JPEG, GIF or WebP picture`,
    )
  }
  const megabytes = limit / 2 ** 20
  if (bytes.length > limit)
    throw new Refusal('too-large', `${name} 超过了 ${megabytes} MB`, `${name} is over ${megabytes} MB`)
}
