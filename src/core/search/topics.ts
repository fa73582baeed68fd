import { stem } from './word-lists.ts'

/** Subjects of daily life, each as `what it is called: what belongs to it`. */
const TOPICS = [
  `pet animal 宠物 动物: cat dog rabbit bunny hamster parrot bird turtle tortoise snake lizard goldfish horse
   猫 狗 犬 兔 鸟 龟 仓鼠 鹦鹉 金鱼 熊猫 老虎 狮子 大象 猴 海豚 企鹅`,
  `instrument 乐器: piano guitar violin cello flute drum clarinet saxophone trumpet ukulele harp
   钢琴 吉他 提琴 古筝 二胡 琵琶 笛 架子鼓 口琴 弹琴`,
  `music musician 音乐: song sing singer band concert album jazz rap classical melody 歌 唱 乐队 专辑 摇滚 民谣 爵士 旋律`,
  `food dish meal 食物 美食 吃的: eat cook bake recipe breakfast lunch dinner restaurant delicious pizza burger pasta
   noodle rice soup salad sandwich steak chicken sushi bread cheese taco curry barbecue
   吃 饭 餐 菜 汤 肉 饿 美味 味道 口味 火锅 烧烤 饺子 面条 包子 披萨 汉堡 寿司 面包 鸡蛋 海鲜 烹饪 厨房`,
  `dessert snack sweets 甜点 甜品 零食: cake cookie chocolate candy pie pudding muffin cupcake pastry icecream
   蛋糕 饼干 巧克力 糖 甜 冰淇淋 冰激凌 雪糕 布丁 薯片`,
  `fruit 水果: apple banana mango orange grape strawberry peach pear watermelon cherry lemon
   苹果 香蕉 芒果 橙子 橘子 葡萄 草莓 桃 梨 西瓜 榴莲 荔枝`,
  `drink beverage 饮料 喝的: coffee tea juice milk beer wine soda latte 喝 茶 咖啡 果汁 牛奶 可乐 啤酒 红酒 拿铁`,
  `sport exercise workout 运动 体育 锻炼: gym jog marathon swim yoga tennis soccer football basketball baseball volleyball
   badminton golf ski surf skate boxing cycling karate pilates
   跑步 赛跑 游泳 瑜伽 健身 篮球 足球 排球 网球 羽毛球 乒乓 打球 滑雪 滑冰 跳绳 骑车 骑行 马拉松`,
  `outdoor nature 户外 自然 风景: hike camp trail mountain forest lake river beach park picnic sunset ocean garden
   爬山 登山 徒步 露营 野餐 公园 森林 海边 沙滩 草地 湖 散步 郊游 日落 日出 景色`,
  `travel trip vacation 旅行 旅游: visit flight hotel abroad tour roadtrip passport journey
   度假 出国 机票 飞机 酒店 景点 行李 签证 高铁 出发`,
  `country city 国家 城市: china japan korea thailand india england uk france germany italy spain ireland canada mexico
   brazil australia america london paris rome berlin tokyo beijing shanghai york chicago boston seattle toronto sydney
   中国 日本 韩国 泰国 美国 英国 法国 德国 北京 上海 广州 深圳 杭州 成都 南京 武汉 西安 重庆 香港 东京 巴黎 伦敦`,
  `family relative 家人 家庭 亲戚: mother father parent sister brother sibling son daughter child wife husband grandmother
   grandfather aunt uncle cousin niece nephew 妈 爸 父母 母亲 父亲 姐 妹 哥 弟 儿子 女儿 爷爷 奶奶 外婆 外公 姥姥 老婆 老公`,
  `relationship romance 感情 恋爱: boyfriend girlfriend partner marry married wedding divorce breakup crush
   男友 女友 对象 结婚 婚礼 离婚 分手 约会 表白 暗恋`,
  `friend friendship 朋友 友谊: buddy pal classmate roommate 好友 伙伴 同学 同桌 闺蜜 室友`,
  `job career profession occupation 工作 职业: boss colleague coworker office company hire salary promotion interview
   engineer nurse designer programmer lawyer 上班 加班 公司 老板 同事 工资 面试 辞职 升职 跳槽 工程师 程序员 设计师 护士 律师`,
  `education study 学习 学业: school college university degree exam homework teacher course graduate
   学校 大学 考试 作业 老师 课 成绩 复习 毕业 考研 论文 数学 语文 英语`,
  `health illness 健康 身体 生病: sick doctor hospital medicine pain injury hurt fever flu allergy surgery headache
   病 医 药 疼 痛 感冒 发烧 咳嗽 过敏 受伤 手术 失眠 不舒服`,
  `art artwork craft 艺术 美术 手工: paint draw sketch sculpture pottery gallery museum exhibition photography knit
   画 雕塑 陶艺 书法 展览 博物馆 摄影 折纸`,
  `performance 表演 演出: dance stage theater ballet rehearsal audience 舞 晚会 节目 观众 排练 话剧 合唱`,
  `book literature 书籍 阅读 读书: read novel author poem poetry library fiction 小说 看书 本书 作家 诗 图书 书店 故事`,
  `movie tv 电影 影视: cinema episode anime documentary actor trilogy 影院 电视 追剧 动画 动漫 纪录片 导演 演员 视频`,
  `game toy 游戏 玩具: chess puzzle console nintendo xbox playstation lego 棋 拼图 积木 乐高 桌游 手游 娃娃`,
  `holiday festival celebration 节日 庆祝: birthday party christmas thanksgiving halloween anniversary gift
   生日 派对 聚会 礼物 春节 过年 新年 元旦 中秋 端午 国庆 圣诞 纪念日`,
  `competition contest 比赛 竞赛: tournament championship win prize award trophy medal 冠军 奖 决赛 赢`,
  `clothes clothing outfit 衣服 服装: shirt dress jacket coat shoe sneaker hat jeans 裙 裤 鞋 帽 外套 衬衫 毛衣 穿`,
  `plant flower 植物 花草: rose tulip sunflower cactus tree blossom 玫瑰 向日葵 樱花 多肉 鲜花 花园 花朵 开花 种花 树`,
  `vehicle car 汽车 交通: truck bike motorcycle drive bus train subway 开车 驾照 地铁 公交 火车 自行车`,
  `color 颜色: red blue green yellow purple pink black white 红色 蓝色 绿色 黄色 紫色 粉色 黑色 白色`,
  `sadness 难过 伤心: sad cry upset lonely depressed grief disappointed 哭 失落 失望 沮丧 孤单 孤独 委屈 郁闷 难受`,
  `stress anxiety 压力 焦虑: anxious nervous afraid scared fear panic overwhelmed 紧张 担心 害怕 不安 恐惧 慌`,
  `anger conflict 生气 矛盾: angry furious argue quarrel annoyed 吵架 争吵 愤怒 发火 烦 讨厌 批评`,
]

export const TOPIC_COUNT = TOPICS.length

/** The index knows Chinese by pairs of characters, so a longer word goes by its last two. */
const keyOf = (word: string): string => (/^[a-z]/.test(word) ? stem(word) : word.slice(-2))
const keysOf = (words: string): string[] => words.split(/[\s:]+/).map(keyOf)

/** Topic numbers start at 1. The keys are stems, characters and pairs of characters. */
export const TOPIC_OF = new Map(TOPICS.flatMap((topic, i) => keysOf(topic).map((key) => [key, i + 1] as const)))

/** The words that ask for a whole topic: whoever searches for 宠物 means the cat too. */
export const TOPIC_NAMES = new Set(TOPICS.flatMap((topic) => keysOf(topic.slice(0, topic.indexOf(':')))))
