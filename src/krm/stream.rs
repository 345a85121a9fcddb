//! Joins files into one stream that kubectl reads as it would read each of them.

use super::{EditedPart, Part, keys};
use crate::yaml::{self, BOM, Value};

/// One part comes back as it is.
pub fn join(mut parts: Vec<EditedPart>) -> String {
    let text_of = |edited: &EditedPart| edited.text.pieces().collect::<Vec<_>>().concat();
    if let [only] = &parts[..] {
        return text_of(only);
    }
    parts.retain(|edited| !is_our_config(edited.part));
    let is_all_json = parts.iter().all(|edited| is_json(edited.part));
    let mut stream = String::new();
    for edited in &parts {
        let text = text_of(edited);
        let text = text.trim_start_matches(BOM);
        if is_all_json {
            push_lines(&mut stream, text);
        } else if is_json(edited.part) {
            // Even the first value needs the marker, or kubectl takes the whole stream for JSON.
            let tree = yaml::parse(text).unwrap_or_default();
            for value in tree.filled_documents() {
                push_lines(&mut stream, "---");
                match value.span().and_then(|span| text.get(span)).filter(|json| is_yaml_too(json))
                {
                    Some(json) => push_lines(&mut stream, json),
                    None => push_lines(&mut stream, &yaml::to_block(value)),
                }
            }
        } else {
            stream += separator(text, stream.is_empty());
            push_lines(&mut stream, text);
        }
    }
    stream
}

/// A config is often kept beside the manifests, and no cluster would take it.
fn is_our_config(part: &Part) -> bool {
    let is_ours = |document: Value| {
        document.get("apiVersion").text().is_some_and(|version| version.starts_with(keys::DOMAIN))
    };
    part.tree.filled_documents().all(is_ours)
}

fn is_json(part: &Part) -> bool {
    let text = part.tree.text().trim_start_matches(BOM);
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    text.trim_start().starts_with('{') && values.all(|value| value.is_ok())
}

/// kubectl's YAML has neither `\/` nor surrogate pairs, and takes some characters for line breaks.
fn is_yaml_too(json: &str) -> bool {
    !["\\/", "\\ud", "\\uD"].iter().any(|escape| json.contains(escape))
        && !json.contains(|next| matches!(next, '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}'))
}

fn separator(yaml: &str, is_first: bool) -> &'static str {
    let opening =
        yaml.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    match opening.unwrap_or_default().as_bytes() {
        [b'{', ..] => "---\n",
        _ if is_first || yaml.lines().next() == Some("---") => "",
        // A directive can only follow the end of a document.
        [b'%', ..] => "...\n",
        _ => "---\n",
    }
}

fn push_lines(stream: &mut String, text: &str) {
    *stream += text;
    stream.extend((!text.ends_with('\n')).then_some('\n'));
}
