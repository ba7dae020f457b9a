//! The small, fixed sets of words that carry a phrase's grammar.

/// Defines a test for membership of a set of words, as a `match`, which compiles to a few jumps.
macro_rules! word_set {
    ($(#[$doc:meta])* $name:ident: $($word:literal)+) => {
        $(#[$doc])*
        pub fn $name(word: &str) -> bool {
            matches!(word, $($word)|+)
        }
    };
}

word_set! { is_be: "be" "am" "is" "are" "was" "were" "been" "being" }
word_set! { is_have: "have" "has" "had" "having" }
word_set! { is_do: "do" "does" "did" }
word_set! { is_get: "get" "gets" "got" "gotten" "getting" }
word_set! { is_article: "a" "an" "the" }
word_set! { is_negation: "not" "never" }

word_set! {
    /// Determiners that only point, and so never tell two things apart.
    is_pointer: "a" "an" "the" "this" "that" "these" "those" "some"
}

word_set! { is_possessive: "my" "your" "his" "her" "its" "our" "their" }

word_set! {
    is_quantifier: "all" "any" "both" "each" "every" "few" "many" "most" "much" "other" "several"
}

word_set! {
    /// Nouns that only measure what follows their `of`.
    is_partitive:
    "all" "any" "both" "couple" "dozens" "each" "few" "hundreds" "lot" "lots" "many" "millions"
    "most" "much" "one" "plenty" "several" "some" "thousands"
}

word_set! {
    /// Whether a word, in lower case, is a preposition.
    is_preposition:
    "aboard" "about" "above" "across" "after" "against" "along" "alongside" "amid" "among"
    "amongst" "around" "as" "at" "atop" "before" "behind" "below" "beneath" "beside" "between"
    "beyond" "by" "despite" "during" "for" "from" "in" "inside" "into" "like" "near" "of" "on"
    "onto" "outside" "over" "since" "than" "through" "throughout" "to" "toward" "towards" "under"
    "underneath" "until" "upon" "via" "with" "within" "without"
}

word_set! {
    /// What completes a phrasal verb: `take over`.
    is_particle:
    "along" "apart" "around" "aside" "away" "back" "down" "forward" "in" "off" "on" "out" "over"
    "through" "together" "up"
}

word_set! {
    /// Words after which a noun phrase only describes its head.
    is_relative: "that" "when" "where" "which" "who" "whom" "whose"
}

word_set! {
    /// Adverbs whose removal leaves a true statement true. `almost` and `formerly` are not.
    is_neutral_adverb:
    "actually" "again" "already" "also" "always" "certainly" "chiefly" "commonly" "currently"
    "especially" "even" "eventually" "ever" "extensively" "finally" "frequently" "generally" "however"
    "immediately" "indeed" "just" "largely" "mainly" "mostly" "normally" "now" "officially"
    "often" "primarily" "principally" "quickly" "really" "recently" "regularly" "sometimes" "soon"
    "still" "subsequently" "then" "therefore" "thus" "typically" "ultimately" "usually" "very"
    "widely"
}

word_set! {
    /// Verbs that take `of` directly, so that `dream of` is not `be a dream of`.
    takes_of:
    "approve" "boast" "complain" "conceive" "consist" "die" "disapprove" "dispose" "dream" "hear"
    "know" "learn" "sing" "smell" "speak" "talk" "taste" "tell" "think" "tire" "warn" "write"
}

word_set! {
    /// Verbs after which a bare `by` is a place or a manner, not an agent.
    takes_by:
    "abide" "arrive" "come" "die" "differ" "fall" "go" "live" "rise" "stand" "stop" "swear" "travel"
    "vary" "walk"
}

word_set! {
    /// Forms in -ing that describe, after `be`, rather than make a progressive.
    is_describing_gerund:
    "appealing" "exciting" "interesting" "missing" "pending" "promising" "surprising" "willing"
}

word_set! {
    /// Verbs after which a form in -ing is another verb: `stop making`.
    takes_gerund:
    "avoid" "begin" "cease" "consider" "continue" "deny" "enjoy" "finish" "keep" "quit" "resume"
    "start" "stop" "suggest" "try"
}

word_set! {
    /// Verbs, and what follows `be`, that deny the verb after them: `fail to`, `be unable to`.
    denies_complement:
    "avoid" "cease" "decline" "deny" "fail" "forbid" "forget" "neglect" "not" "quit" "refuse" "stop"
    "unable" "unwilling"
}

word_set! {
    /// Those that leave it open: `try to`, `be expected to`.
    suspends_complement:
    "about" "agree" "aim" "allege" "ask" "attempt" "claim" "consider" "decide" "due" "expect" "hope"
    "intend" "likely" "look" "need" "offer" "plan" "prepare" "pretend" "promise" "propose" "ready"
    "rumor" "rumour" "schedule" "seek" "strive" "struggle" "suppose" "threaten" "try" "vote" "want"
    "willing" "wish"
}

word_set! {
    /// Nouns that only measure the object: `export ton of`.
    is_measure:
    "amount" "bit" "couple" "deal" "kind" "lot" "number" "one" "piece" "plenty" "pound" "quantity"
    "range" "series" "set" "sort" "thousand" "ton" "type" "variety" "wealth"
}

/// Whether, in a normal form, a verb follows this one with no `to`: `stop make`, `help build`.
pub(crate) fn takes_bare_verb(word: &str) -> bool {
    takes_gerund(word) || word == "help"
}

word_set! {
    /// Words that cancel the noun after them: a `fake gun` is no gun.
    is_privative:
    "alleged" "assistant" "counterfeit" "deputy" "ex" "fake" "false" "fictional" "former" "future"
    "imitation" "non" "possible" "potential" "so-called" "suspected" "toy" "vice" "would-be"
}

/// Words without which a noun phrase is not merely wider.
pub(crate) fn is_not_narrowing(word: &str) -> bool {
    is_privative(word) || matches!(word, "few" | "little" | "not" | "or" | "zero")
}

word_set! {
    is_title:
    "admiral" "captain" "dr" "dr." "general" "king" "mr" "mr." "mrs" "mrs." "ms" "ms." "president"
    "professor" "queen" "senator" "sir"
}

/// Whether a word may be part of the verb before it.
pub(crate) fn completes_verb(word: &str) -> bool {
    is_preposition(word) || is_particle(word)
}

word_set! {
    /// Those of the neutral adverbs that make a stronger claim than the bare verb.
    is_intensifier:
    "always" "chiefly" "commonly" "especially" "extensively" "frequently" "largely" "mainly" "mostly"
    "often" "primarily" "principally" "regularly" "very" "widely"
}

word_set! {
    /// Words that deny their object, as `not have` does: `lack`, `be free of`.
    denies_object: "avoid" "devoid" "free" "immune" "lack" "without"
}

/// The modal that a word is a form of. `will` is left to tense.
pub(crate) fn modal(word: &str) -> Option<&'static str> {
    match word {
        "can" | "could" => Some("can"),
        "may" | "might" => Some("may"),
        "must" => Some("must"),
        "should" => Some("should"),
        "would" => Some("would"),
        _ => None,
    }
}

/// Whether a word, in lower case, is a personal pronoun.
pub fn is_pronoun(word: &str) -> bool {
    pronoun(word).is_some()
}

/// The subject form of a personal pronoun.
pub(crate) fn pronoun(word: &str) -> Option<&'static str> {
    match word {
        "i" | "me" => Some("i"),
        "you" => Some("you"),
        "he" | "him" => Some("he"),
        "she" | "her" => Some("she"),
        "it" => Some("it"),
        "we" | "us" => Some("we"),
        "they" | "them" => Some("they"),
        _ => None,
    }
}

/// Prepositions of two words.
pub(crate) fn is_compound_preposition(first: &str, second: &str) -> bool {
    match second {
        "of" => matches!(first, "out" | "because" | "instead" | "ahead" | "inside" | "outside"),
        "to" => matches!(first, "due" | "next" | "prior" | "according"),
        "from" => matches!(first, "away" | "apart"),
        _ => false,
    }
}
