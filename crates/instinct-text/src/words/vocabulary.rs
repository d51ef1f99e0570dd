//! The word lists behind the lexicon, in lower case and separated by spaces.

/// What a word does in a piece of advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Says what the advice is about.
    Content,
    /// Can be left out without changing the meaning.
    Filler,
    /// Filler too, except in "not always".
    Always,
    /// Part of the meaning, but not of the subject.
    Grammar,
    /// A following "not" denies the whole clause.
    Auxiliary,
    /// Denies the clause after an auxiliary, and otherwise names a rejected alternative.
    Not,
    /// Denies the clause, however often it is repeated ("ne … pas").
    Negation,
    /// Denies the clause, or undoes a denial ("don't forget").
    Reversal,
    /// Picks a tool or a style.
    Choice,
    /// A choice after which "to" brings the rejected alternative.
    Preference,
    /// Brings the rejected alternative.
    Instead,
    Over,
    To,
    /// Brings what a choice is for.
    Purpose,
    /// Brings the tool that something is done with.
    Means,
    /// Brings where the advice applies.
    Place,
    /// Brings a trigger.
    When,
    /// Brings the case to which the advice does not apply.
    Exception,
    /// Orders what stands on its two sides.
    Sequence,
    Conjunction,
    /// Content that makes a nearby number a limit or a setting.
    Measure,
    /// Content that says nothing in a trigger ("when *writing* tests").
    Activity,
    Number,
    /// A comma, or a mark as weak.
    Pause,
    /// The end of a sentence.
    Stop,
}

/// When two members of a family are rivals, and not just two subjects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Where they are chosen: "use jest", but not "pin jest".
    Tools,
    /// Unless they single out the subject: "make it public", but not "document public methods".
    Qualities,
    /// Always.
    Opposites,
    /// Where they are amounts.
    Numbers,
}

/// `a=b` makes `b` a form of `a`. Listing a word also keeps it from being taken for an inflection.
pub(super) const ROLES: &[(Role, &str)] = &[
    (Role::Filler, "a an the your our please simply really basically actually kindly 请"),
    (Role::Always, "always siempre immer toujours sempre всегда 总是 始终 常に 必ず 항상"),
    (
        Role::Grammar,
        "it its this that these those them they their you we i of all every each any \
        some ever just also only so then there here very own directly possible sure usually generally \
        el la los las un una le les des du de der die das den ein eine einen sie o um uma \
        要 的 了 是 应 该 必须 一定 永远 하 세 요 지 을 를 은 는 이 가 다 합 니 십 시 오 라 해 것 한",
    ),
    (
        Role::Auxiliary,
        "be=is=are was=were been do=does did have=has had can could should must may might \
        shall will would need",
    ),
    (Role::Not, "not"),
    (
        Role::Negation,
        "never=don't=dont=doesn't no cannot=can't shouldn't mustn't won't isn't=aren't didn't \
        nor neither nunca jamás nicht nie niemals kein keine keinen ne pas jamais não nao non mai niet nooit \
        не нельзя никогда ні 不要 不 别 勿 禁止 严禁 ない せん せず 않 지마 마세 마십 마라 말 금지",
    ),
    (
        Role::Reversal,
        "avoid off forget forbid=forbidden ban prohibit discourage refrain evita evitar evite évitez \
        éviter vermeide vermeiden избегай избегайте 避免 避け 피하",
    ),
    (
        Role::Choice,
        "use choose pick adopt stick usa usar utiliza utilizar utilise utilisez utiliser \
        verwende verwenden benutze benutzen nutze используй используйте использовать 使用 使 用 사용",
    ),
    (Role::Preference, "prefer favor favour prefiere prefira préférez bevorzuge"),
    (Role::Instead, "instead rather statt anstatt вместо plutôt lugar 而非"),
    (Role::Over, "over"),
    (Role::To, "to"),
    (Role::Purpose, "for as para pour für для"),
    (Role::Means, "with via through by con avec mit"),
    (Role::Place, "in on at from into inside within during across per than en dans im em в"),
    (Role::When, "when=whenever if while cuando wenn quand quando когда если"),
    (Role::Exception, "without unless except until"),
    (Role::Sequence, "before after"),
    (Role::Conjunction, "and or but und et и"),
    (
        Role::Measure,
        "max maximum min minimum limit cap timeout least most under below above exceed length \
        width size depth second minute hour day week month ms millisecond character char column line space \
        time retry attempt port version coverage percent threshold kb mb gb byte indent ttl worker thread \
        return wait level",
    ),
    (
        Role::Activity,
        "write create make define declare add work new edit modify change set implement code",
    ),
    (Role::Number, "1=one 2=two 3=three 4=four 5=five 6=six 7=seven 8=eight 9=nine 10=ten"),
    (
        Role::Content,
        "https news windows rails pandas requests canvas cors macos axios staging heading \
        bearing evening nothing something anything everything embed cache=caches=cached=caching \
        alias=aliases status=statuses cookie=cookies api=apis uri=uris focus=focused=focusing \
        github gitlab graphql openapi oauth websocket websockets devops nuget powershell \
        不同 不可 类别 级别 区别 特别 识别 别名 用户",
    ),
];

/// Each line holds words that exclude each other. `a=b` makes `b` another name for `a`.
pub(super) const FAMILIES: &[(Kind, &str)] = &[
    (Kind::Tools, "npm pnpm yarn bun"),
    (Kind::Tools, "pip poetry uv pipenv conda pdm"),
    (Kind::Tools, "jest vitest mocha jasmine ava"),
    (Kind::Tools, "playwright cypress selenium puppeteer"),
    (Kind::Tools, "pytest unittest"),
    (Kind::Tools, "xunit nunit mstest"),
    (Kind::Tools, "moq nsubstitute fakeiteasy"),
    (Kind::Tools, "webpack vite rollup esbuild parcel"),
    (Kind::Tools, "maven gradle bazel"),
    (Kind::Tools, "react vue svelte angular"),
    (Kind::Tools, "redux zustand mobx jotai"),
    (Kind::Tools, "postgres=postgresql mysql mariadb sqlite mongodb"),
    (Kind::Tools, "prisma drizzle typeorm sequelize"),
    (Kind::Tools, "axios fetch ky"),
    (Kind::Tools, "requests httpx aiohttp"),
    (Kind::Tools, "zod yup joi valibot"),
    (Kind::Tools, "django flask fastapi"),
    (Kind::Tools, "black yapf autopep8"),
    (Kind::Tools, "prettier biome dprint"),
    (Kind::Tools, "tailwind bootstrap styled emotion"),
    (Kind::Tools, "rest graphql grpc"),
    (Kind::Tools, "json yaml toml xml"),
    (Kind::Tools, "rebase merge squash"),
    (Kind::Tools, "const let var"),
    (Kind::Tools, "interface type"),
    (Kind::Tools, "typescript javascript"),
    (Kind::Qualities, "tab space"),
    (
        Kind::Qualities,
        "camelcase snake_case pascalcase kebab screaming_snake_case=upper_snake_case",
    ),
    (Kind::Qualities, "uppercase lowercase"),
    (Kind::Qualities, "singular plural"),
    (Kind::Qualities, "single double"),
    (Kind::Qualities, "true false"),
    (Kind::Qualities, "required=require=mandatory optional"),
    (Kind::Qualities, "absolute relative"),
    (Kind::Qualities, "named default"),
    (Kind::Qualities, "public private"),
    (Kind::Qualities, "sync=synchronous=synchronously async=asynchronous=asynchronously"),
    (Kind::Qualities, "mutable immutable"),
    (Kind::Qualities, "explicit=explicitly implicit=implicitly"),
    (Kind::Qualities, "eager=eagerly lazy=lazily"),
    (Kind::Qualities, "ascending descending"),
    (Kind::Qualities, "first last"),
    (Kind::Qualities, "top bottom"),
    (Kind::Qualities, "small=short large=long=big"),
    (Kind::Qualities, "imperative past"),
    (Kind::Qualities, "utc local"),
    (Kind::Qualities, "lf crlf"),
    (Kind::Qualities, "manual=manually automatic=automatically"),
    (Kind::Qualities, "parallel=concurrently sequential=sequentially=serially"),
    (Kind::Opposites, "before after"),
    (Kind::Opposites, "enable disable"),
    (Kind::Opposites, "allow=permit=accept deny=reject=block=disallow"),
    (Kind::Opposites, "include exclude=omit"),
    (Kind::Opposites, "keep=preserve=retain remove=delete=drop=strip"),
    (Kind::Opposites, "increase=raise decrease=reduce=lower"),
    (Kind::Opposites, "prefix suffix"),
    (Kind::Opposites, "show hide"),
];
