//! Tells code from strings and comments in text that may not parse.

fn closes(opening: char, letter: char) -> bool {
    match opening {
        '“' | '”' | '＂' | '„' => matches!(letter, '“' | '”' | '＂' | '"'),
        '‘' | '’' | '＇' => matches!(letter, '‘' | '’' | '＇' | '\''),
        _ => letter == opening,
    }
}

/// The characters outside strings and comments with their offsets, quotation marks included, even curly ones.
pub fn code_characters(text: &str) -> Vec<(usize, char)> {
    let mut code = Vec::new();
    let mut rest = text.char_indices();
    while let Some((offset, letter)) = rest.next() {
        code.push((offset, letter));
        match letter {
            '#' | '＃' => code.extend(rest.find(|&(_, letter)| letter == '\n')),
            '"' | '\'' if rest.as_str().chars().take(2).eq([letter; 2]) => {
                rest.nth(1);
                let mut run = 0;
                while let Some((_, inner)) = rest.next() {
                    run = if inner == letter { run + 1 } else { 0 };
                    if inner == '\\' {
                        rest.next();
                    } else if run == 3 {
                        break;
                    }
                }
            }
            '"' | '\'' | '“' | '”' | '＂' | '„' | '‘' | '’' | '＇' => {
                let (mut curly_end, mut ended) = (None, false);
                while let Some((offset, inner)) = rest.next().filter(|&(_, inner)| inner != '\n') {
                    if inner == '\\' {
                        rest.next();
                    } else if closes(letter, inner) {
                        code.push((offset, inner));
                        ended = true;
                        break;
                    } else if closes(if letter == '"' { '”' } else { '’' }, inner) && !inner.is_ascii() {
                        curly_end = Some((offset, inner, rest.clone()));
                    }
                }
                // A straight quote that nothing else closes was meant to end at the curly one.
                if let Some((offset, inner, after)) = curly_end.filter(|_| !ended) {
                    code.push((offset, inner));
                    rest = after;
                }
            }
            _ => {}
        }
    }
    code
}
