/** Subjects of daily life, each as `what it is called: what belongs to it`. A word belongs to one list only. */
export const PASTIMES = [
  `instrument 乐器: piano guitar violin cello flute drum saxophone trumpet ukulele harp
   钢琴 吉他 提琴 古筝 二胡 琵琶 笛 架子鼓 口琴 弹琴 练琴`,
  `music musician 音乐: song sing singer band concert album jazz rap classical melody tune lyrics playlist
   歌 唱 乐队 专辑 摇滚 民谣 爵士 旋律`,
  `sport exercise workout fitness 运动 体育 锻炼: gym jog marathon swim yoga tennis soccer football basketball baseball
   volleyball badminton golf hockey ski snowboard surf skate boxing cycling karate pilates bowling
   跑步 游泳 瑜伽 健身 篮球 足球 排球 网球 羽毛球 打球 踢球 乒乓 滑雪 滑冰 骑车 骑行 马拉松`,
  `outdoor nature 户外 自然 风景: hike camp trail mountain forest lake river beach park picnic sunset ocean kayak climb
   fishing sailing 爬山 登山 徒步 露营 野餐 公园 森林 海边 沙滩 湖 散步 郊游 日落 日出 景色 钓鱼`,
  `travel trip vacation 旅行 旅游: visit flight hotel abroad tour passport sightseeing
   度假 出国 机票 飞机 酒店 景点 行李 签证 高铁`,
  `art artwork craft 艺术 美术 手工: paint draw sketch sculpture pottery clay gallery museum exhibition
   photography knit sew 画 雕塑 陶艺 书法 展览 博物馆 摄影`,
  `performance 表演 演出: dance stage theater ballet rehearsal audience comedy 舞 晚会 节目 观众 排练 话剧 合唱 演讲`,
  `book literature 书籍 阅读 读书: read novel author library fiction fantasy chapter 小说 看书 本书 作家 图书 书店 故事`,
  `writing writer 写作: poem poetry essay blog article journal 诗 作文 文章 散文 日记 剧本 投稿`,
  `movie tv 电影 影视: watch cinema episode cartoon documentary actor series
   影院 电视 追剧 动画 动漫 纪录片 导演 演员 视频`,
  `game toy 游戏 玩具: chess puzzle console nintendo xbox playstation lego rpg 棋 拼图 乐高 桌游 手游`,
  `cooking 烹饪 厨艺: bake recipe grill roast kitchen ingredient homemade 做饭 做菜 烘焙 下厨 厨房 食材 菜谱`,
  `plant flower 植物 花草: garden tulip cactus tree blossom 玫瑰 樱花 多肉 鲜花 花园 花朵 花束 种花 树`,
]

/** The words that ask for any of the pastimes. */
export const PASTIME_NAMES = 'hobby pastime activity leisure 爱好 兴趣 业余 消遣'

export const SUBJECTS = [
  `pet animal 宠物 动物: cat dog rabbit bunny hamster parrot bird turtle tortoise snake lizard goldfish horse vet zoo
   猫 狗 犬 兔 鸟 龟 仓鼠 鹦鹉 金鱼 熊猫 老虎 狮子 大象 猴 海豚`,
  `food dish meal cuisine 食物 美食: eat breakfast lunch dinner restaurant delicious pizza burger pasta noodle rice soup
   salad sandwich steak chicken beef pork salmon sushi bread cheese taco curry barbecue vegetable veggie diet
   吃 饭 餐 菜 汤 肉 饿 美味 味道 口味 火锅 烧烤 饺子 面条 包子 披萨 汉堡 寿司 面包 鸡蛋 海鲜`,
  `dessert snack 甜点 甜品 零食: cake cookie chocolate candy pie tart pudding muffin cupcake pastry icecream
   蛋糕 饼干 巧克力 糖 甜 冰淇淋 冰激凌 雪糕 布丁 薯片`,
  `fruit 水果: apple banana mango orange grape strawberry peach pear watermelon cherry lemon
   苹果 香蕉 芒果 橙子 橘子 葡萄 草莓 桃 梨 西瓜 榴莲 荔枝`,
  `drink beverage 饮料: coffee tea juice milk beer wine soda latte 喝 茶 咖啡 果汁 牛奶 可乐 啤酒 红酒 拿铁`,
  `country 国家: china japan korea thailand vietnam indonesia india england scotland uk france germany italy spain portugal
   greece turkey sweden norway ireland switzerland russia canada mexico brazil argentina colombia peru egypt australia
   america 中国 日本 韩国 泰国 美国 英国 法国 德国`,
  `city 城市: london paris rome berlin madrid barcelona lisbon amsterdam tokyo kyoto seoul beijing shanghai bangkok york nyc
   chicago boston seattle miami toronto vancouver sydney
   北京 上海 广州 深圳 杭州 成都 南京 武汉 西安 重庆 苏州 天津 长沙 厦门 青岛 香港 台北 东京 巴黎 伦敦`,
  `family 家人 家庭 亲戚: mother father parent sister brother sibling son daughter child wife husband grandmother
   grandfather aunt uncle cousin niece nephew 妈 爸 父母 母亲 父亲 姐 妹 哥 弟 儿子 女儿 爷爷 奶奶 外婆 外公 姥姥 老婆 老公`,
  `relationship romance 感情 恋爱: boyfriend girlfriend partner marry marriage wedding bride divorce breakup crush
   男友 女友 对象 结婚 婚礼 离婚 分手 约会 表白 暗恋`,
  `friend friendship 朋友 友谊: buddy pal classmate roommate teammate 好友 伙伴 同学 闺蜜 室友`,
  `job career profession occupation 工作 职业: boss colleague coworker office company hire salary promotion interview
   internship engineer nurse programmer lawyer
   上班 加班 公司 老板 同事 工资 面试 辞职 升职 跳槽 工程师 程序员 设计师 护士 律师`,
  `education study 学习 学业: school college university degree exam homework teacher course graduate lesson semester
   学校 大学 考试 作业 老师 课 成绩 复习 毕业 考研 论文 数学 语文 英语`,
  `health illness ailment 健康 身体 生病: sick doctor hospital medicine pain fever flu allergy allergic surgery headache
   checkup asthma diabetes symptom 病 医 药 疼 痛 感冒 发烧 咳嗽 过敏 手术 失眠 体检`,
  `injury accident 受伤 意外: injured hurt sprain ankle knee wound crash 摔 扭伤 骨折 流血 伤口`,
  `holiday 节日: christmas thanksgiving halloween easter 春节 过年 新年 元旦 中秋 端午 国庆 圣诞`,
  `event celebration 活动 庆祝: birthday party anniversary festival parade conference convention workshop ceremony
   生日 派对 聚会 纪念日`,
  `competition contest 比赛 竞赛: tournament championship win prize award trophy medal 冠军 奖 决赛 赢`,
  `clothes clothing outfit 衣服 服装: shirt dress jacket coat shoe sneaker hat jeans 裙 裤 鞋 帽 外套 衬衫 毛衣 穿`,
  `vehicle car 汽车 交通: truck bike motorcycle drive bus subway 开车 驾照 地铁 公交 火车 自行车`,
  `color 颜色: red blue green yellow purple pink black white 红色 蓝色 绿色 黄色 紫色 粉色 黑色 白色`,
  `housing 住处 住房: house apartment rent landlord neighborhood 房子 房租 房东 租房 搬家 小区 公寓 住在`,
  `money finance 理财 财务: budget loan debt invest afford 钱 存款 预算 贷款 股票 基金`,
  `charity volunteer 公益 志愿: donate donation shelter nonprofit 捐 义工 慈善`,
  `sadness 难过 伤心: cry upset lonely depressed grief disappointed 哭 失落 失望 沮丧 孤单 孤独 委屈 郁闷 难受`,
  `stress anxiety 压力 焦虑: anxious nervous afraid scared fear panic overwhelmed 紧张 担心 害怕 不安 恐惧 慌`,
  `anger conflict 生气 矛盾: angry furious argue quarrel annoyed frustrated 吵架 争吵 愤怒 发火 烦 批评`,
]

/** Words that a question and its answer often choose differently. */
export const SYNONYMS = [
  'buy purchase acquire 买 购 入手',
  'start begin launch',
  'finish complete',
  'attend participate join 参加 参与 报名',
  'recommend recommendation suggest advice advise tip 推荐 建议 安利',
  'goal aim ambition dream aspiration 目标 梦想 理想 愿望',
  'relax unwind calm chill soothing 放松 减压 解压',
  'struggle difficulty challenge setback obstacle trouble 困难 挫折 难题',
  'inspire motivate encourage 鼓励 激励 启发',
  'childhood young youth 童年 儿时',
  'die death funeral 去世 离世 过世',
  'gift 礼物 礼品',
  'hate dislike 讨厌 反感',
  'shop store 商店 商场 超市',
  'repair mend restore 修理 维修',
  'name nickname 名字 姓名 叫',
  'promise 答应 承诺 约定',
]
