//! How each language writes each construct.

use super::Code;

/// A programming language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// C++17, with the `__int128` of GCC and Clang.
    Cpp,
    /// Python 3.9 or later.
    Python,
    /// Rust 1.67 or later.
    Rust,
}

use Language::{Cpp, Python, Rust};

/// Whether `text` has a call of `name`.
fn calls(text: &str, name: &str) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    text.match_indices(&format!("{name}(")).any(|(at, _)| !text[..at].ends_with(is_word))
}

impl Language {
    /// `text` as comment lines.
    #[doc(hidden)]
    pub fn comment(self, text: &str) -> String {
        text.lines()
            .map(|line| format!("{} {line}\n", if self == Python { "#" } else { "//" }))
            .collect()
    }

    /// `functions`, after the helpers that they call.
    #[doc(hidden)]
    pub fn module(self, functions: &str) -> String {
        // Blank lines part the helpers. The first block is always needed, and none calls a later one.
        let (library, gap) = match self {
            Cpp => (include_str!("cpp.txt"), "\n\n"),
            Python => (include_str!("python.txt"), "\n\n\n"),
            Rust => (include_str!("rust.txt"), "\n\n"),
        };
        let (blocks, mut text): (Vec<_>, _) =
            (library.trim_end().split(gap).collect(), functions.trim_end().to_owned());
        for block in blocks[1..].iter().rev() {
            let head = block.split('(').next().unwrap_or_default().trim_end_matches('>');
            let name = head.split("<T").next().and_then(|head| head.rsplit(' ').next());
            if name.is_some_and(|name| calls(&text, name)) {
                text = format!("{block}{gap}{text}");
            }
        }
        match self {
            Cpp => format!("{}\n\n{text}\n}}  // namespace game\n", blocks[0]),
            Python => format!("{}{gap}{text}\n", blocks[0]),
            Rust => format!(
                "#[allow(dead_code, unused, clippy::all)]\nmod game {{\n{}\n\n{text}\n}}\n",
                blocks[0]
            ),
        }
    }

    fn type_of(self, depth: usize) -> String {
        let (number, open, close) = match self {
            Cpp => ("Int", "std::vector<", ">"),
            Python => ("int", "list[", "]"),
            Rust => ("Int", "Vec<", ">"),
        };
        format!("{}{number}{}", open.repeat(depth), close.repeat(depth))
    }

    pub(super) fn function(
        self,
        name: &str,
        arguments: &[(String, usize)],
        is_test: bool,
        body: &str,
    ) -> String {
        let argument = |(name, depth): &(String, usize)| match (self, self.type_of(*depth)) {
            (Cpp, list) if *depth > 0 => format!("const {list}& {name}"),
            (Cpp, number) => format!("{number} {name}"),
            (Rust, list) if *depth > 0 => format!("{name}: &{list}"),
            (_, kind) => format!("{name}: {kind}"),
        };
        let arguments = arguments.iter().map(argument).collect::<Vec<_>>().join(", ");
        let result = if is_test { "bool".to_owned() } else { self.type_of(0) };
        match self {
            Cpp => format!("inline {result} {name}({arguments}) {{\n    return {body};\n}}\n\n"),
            Python => format!("def {name}({arguments}) -> {result}:\n    return {body}\n\n\n"),
            Rust => format!("pub fn {name}({arguments}) -> {result} {{\n    {body}\n}}\n\n"),
        }
    }

    /// A value that may be kept.
    fn owned(self, value: &Code) -> String {
        let is_name = value.text.chars().all(|c| c.is_alphanumeric() || c == '_');
        if self == Rust && value.depth > 0 && is_name {
            format!("{}.clone()", value.text)
        } else {
            value.text.clone()
        }
    }

    pub(super) fn number(self, number: i64) -> String {
        match self {
            Cpp => format!("Int({number})"),
            Python => number.to_string(),
            Rust => format!("{number}_i128"),
        }
    }

    pub(super) fn as_number(self, test: &str) -> String {
        format!(
            "{}({test})",
            match self {
                Cpp => "Int",
                Python => "int",
                Rust => "Int::from",
            }
        )
    }

    pub(super) fn list(self, items: &[Code], depth: usize) -> String {
        let items = items.iter().map(|item| self.owned(item)).collect::<Vec<_>>().join(", ");
        match self {
            Cpp => format!("{}{{{items}}}", self.type_of(depth)),
            Python => format!("[{items}]"),
            Rust if items.is_empty() => "Vec::<Int>::new()".to_owned(),
            Rust => format!("vec![{items}]"),
        }
    }

    pub(super) fn call(self, name: &str, args: &[Code]) -> String {
        let lend = |(index, arg): (usize, &Code)| {
            let lent = self == Rust && (arg.depth > 0 || (name, index) == ("count_of", 1));
            format!("{}{}", if lent { "&" } else { "" }, arg.text)
        };
        let args: Vec<_> = args.iter().enumerate().map(lend).collect();
        match (self, name, &args[..]) {
            (Python, "item", [list, place]) => format!("{list}[{place}]"),
            (Python, "part", [list, from, to]) => format!("{list}[{from}:{to}]"),
            (Python, "count_of", [list, item]) => format!("{list}.count({item})"),
            (Python, "length", [list]) => format!("len({list})"),
            (Python, "min_of" | "max_of" | "sum_of" | "abs_of" | "sorted_of", [list]) => {
                format!("{}({list})", name.trim_end_matches("_of"))
            }
            _ => format!("{name}({})", args.join(", ")),
        }
    }

    /// Tests joined by `and` or `or`.
    pub(super) fn joined(self, word: &str, tests: &[String]) -> String {
        let word = if self == Python {
            word
        } else if word == "and" {
            "&&"
        } else {
            "||"
        };
        if let [only] = tests {
            only.clone()
        } else {
            format!("({})", tests.join(&format!(" {word} ")))
        }
    }

    pub(super) fn not(self, test: &str) -> String {
        format!("({}{test})", if self == Python { "not " } else { "!" })
    }

    pub(super) fn choice(self, test: &str, then: &Code, otherwise: &Code) -> String {
        let (then, otherwise) = (self.owned(then), self.owned(otherwise));
        match self {
            Cpp => format!("({test} ? {then} : {otherwise})"),
            Python => format!("({then} if {test} else {otherwise})"),
            Rust => format!("(if {test} {{ {then} }} else {{ {otherwise} }})"),
        }
    }

    pub(super) fn for_each(self, name: &str, source: &Code) -> String {
        match self {
            Cpp => format!("for (const auto& {name} : {}) {{", source.text),
            Python => format!("for {name} in {}", source.text),
            Rust => format!("for {name} in ({}) {{", self.owned(source)),
        }
    }

    pub(super) fn only_if(self, test: &str) -> String {
        format!(
            "if {}",
            match self {
                Cpp => format!("({test}) {{"),
                Python => test.to_owned(),
                Rust => format!("{test} {{"),
            }
        )
    }

    pub(super) fn binding(self, name: &str, value: &Code) -> String {
        match self {
            Cpp => format!("{{ const auto {name} = {};", value.text),
            Python => format!("for {name} in [{}]", value.text),
            Rust => format!("{{ let {name} = {};", self.owned(value)),
        }
    }

    /// The list of `item` inside `steps`, each of which opens a block.
    pub(super) fn gathered(self, steps: &[String], item: &Code) -> String {
        let (list, open, close, item) = (
            self.type_of(item.depth + 1),
            steps.join(" "),
            "} ".repeat(steps.len()),
            self.owned(item),
        );
        match self {
            Cpp => format!(
                "([&] {{ {list} out; {open} out.push_back({item}); {close}return out; }}())"
            ),
            Python => format!("[{item} {open}]"),
            Rust => format!(
                "({{ let mut out: {list} = Vec::new(); {open} out.push({item}); {close}out }})"
            ),
        }
    }
}
