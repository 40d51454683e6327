//! The way to a fault, and the line of a RON file that it leads to.

use std::{collections::VecDeque, fmt};

use ron::value::RawValue;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::syntax;

/// One step inward. A check may skip levels that the file has, so each step looks at any depth.
#[derive(Clone, Debug)]
pub(super) enum Step {
    /// The outermost field of this name.
    Field(String),
    /// An item of the list in a field. A file that is one list has no field for it. Where the list lacks
    /// the item, the step ends at the list.
    Item { list: String, index: usize },
    /// The last item whose `name` field is this, since a later one replaces an earlier.
    Entry(String),
    /// The first string that is this name, or else the outermost key.
    Name(String),
    /// Back to the whole file.
    TopLevel,
}

/// `None` if no step can be taken. A step to something that was not written, such as a default, is passed over.
pub(super) fn line_of(way: &[Step], text: &str) -> Option<usize> {
    let text = syntax::with_plain_line_ends(text);
    let text = syntax::with_plain_characters(&text);
    let file = Node { key: None, ron: &text };
    let (mut scope, mut found) = (file, None);
    for step in way {
        let inner = match step {
            Step::Field(name) => scope.field(name),
            Step::Item { list, index } => {
                let list = scope.field(list);
                list.unwrap_or(scope).item(*index).or(list)
            }
            Step::Entry(name) => scope.mentioning(name).filter(|node| node.is_named(name)).max_by_key(Node::start),
            Step::Name(name) => {
                let strings = scope.mentioning(name).filter(|node| node.is_string(name));
                strings.min_by_key(Node::start).map(|node| Node { key: None, ..node }).or_else(|| scope.field(name))
            }
            Step::TopLevel => {
                scope = file;
                None
            }
        };
        (scope, found) = (inner.unwrap_or(scope), inner.or(found));
    }
    let offset = found?.start().checked_sub(text.as_ptr().addr())?;
    Some(1 + text.get(..offset)?.matches('\n').count())
}

/// A value, and its key if it has one. Both are slices of the file, which tells where they lie in it.
#[derive(Clone, Copy)]
struct Node<'a> {
    key: Option<&'a str>,
    ron: &'a str,
}

impl<'a> Node<'a> {
    /// The address of its first character, past any comments.
    fn start(&self) -> usize {
        let value = || ron::Deserializer::from_str(self.ron).map_or(self.ron, |parser| parser.remainder());
        self.key.unwrap_or_else(value).as_ptr().addr()
    }

    fn children(self) -> Vec<Self> {
        let mut children = Vec::new();
        if let Ok(mut parser) = ron::Deserializer::from_str(self.ron) {
            // A number or a string is refused, and rightly has no children.
            let _ = parser.deserialize_any(Children(&mut children));
        }
        children
    }

    /// Itself and what is in it, outermost first. Only values in which `name` occurs are parsed.
    fn mentioning(self, name: &str) -> impl Iterator<Item = Self> {
        let mut queue = VecDeque::from([self]);
        std::iter::from_fn(move || {
            let node = queue.pop_front()?;
            let children = if node.ron.contains(name) { node.children() } else { Vec::new() };
            queue.extend(children.into_iter().filter(|child| child.key == Some(name) || child.ron.contains(name)));
            Some(node)
        })
    }

    fn field(self, name: &str) -> Option<Self> {
        self.mentioning(name).find(|node| node.key == Some(name))
    }

    fn item(self, index: usize) -> Option<Self> {
        self.children().get(index).copied().filter(|item| item.key.is_none())
    }

    fn is_string(self, value: &str) -> bool {
        ron::from_str::<String>(self.ron).is_ok_and(|string| string == value)
    }

    fn is_named(self, name: &str) -> bool {
        self.children().iter().any(|child| child.key == Some("name") && child.is_string(name))
    }
}

/// Gathers the fields of a struct, the entries of a map, or the items of a list or a tuple.
struct Children<'a, 'list>(&'list mut Vec<Node<'a>>);

impl<'a> Visitor<'a> for Children<'a, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a value in brackets")
    }

    fn visit_some<D: Deserializer<'a>>(self, inside: D) -> Result<(), D::Error> {
        inside.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0.push(Node { key: None, ron: item.get_ron() });
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key()? {
            // A key has a line even if its value is broken.
            let value = fields.next_value::<&RawValue>();
            self.0.push(Node { key: Some(key), ron: value.as_ref().map_or("", |value| value.get_ron()) });
            value?;
        }
        Ok(())
    }
}
