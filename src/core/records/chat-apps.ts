/** The apps whose chats can be imported, by the name of their format. */
export const CHAT_APPS = {
  deepseek: 'DeepSeek',
  chatgpt: 'ChatGPT',
  claude: 'Claude',
  sillytavern: 'SillyTavern',
  risuai: 'RisuAI',
}

export type ChatFormat = keyof typeof CHAT_APPS

/** What an export holds about its account: addresses, phone numbers and API keys. These are never opened. */
export const isAccountFile = (path: string): boolean => /(?:^|[\\/])(?:users?|secrets)\.json$/i.test(path)
