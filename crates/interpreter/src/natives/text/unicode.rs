//! The properties of characters that Rust's own tables do not give directly.

/// The zero of each script's decimal digits.
const ZEROS: &str = "0٠۰߀०০੦૦୦௦౦೦൦෦๐໐༠၀႐០᠐᥆᧐᪀᪐᭐᮰᱀᱐꘠꣐꤀꧐꧰꩐꯰０𐒠𐴰𑁦𑃰𑄶𑇐𑋰𑑐𑓐𑙐𑛀𑜰𑣠𑥐𑱐𑵐𑶠𖩠𖫀𖭐𝟎𝟘𝟢𝟬𝟶𞅀𞋰𞥐🯰";
/// The Chinese numerals in use, which are letters as well.
const NUMERALS: &str = "零一二三四五六七八九十百千万萬亿億兆壹贰貳叁參肆伍陆陸柒捌玖拾佰仟廿卅卌幺兩";

pub fn decimal_digit(letter: char) -> Option<u8> {
    if letter.is_ascii() || !letter.is_numeric() {
        return letter.to_digit(10).map(|digit| digit as u8);
    }
    ZEROS
        .chars()
        .find_map(|zero| (letter as u32).checked_sub(zero as u32).filter(|digit| *digit < 10))
        .map(|it| it as u8)
}

/// Also raised, lowered and circled digits.
pub fn is_digit(letter: char) -> bool {
    decimal_digit(letter).is_some()
        || matches!(letter, '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' | '₀'..='₉' | '①'..='⑨' | '⑴'..='⑼' | '⒈'..='⒐' | '⓪')
        || matches!(letter, '⓵'..='⓽' | '⓿' | '❶'..='❾' | '➀'..='➈' | '➊'..='➒')
}

pub fn is_numeric(letter: char) -> bool {
    letter.is_numeric() || (!letter.is_ascii() && NUMERALS.contains(letter))
}

/// Rust's `is_alphabetic` takes in some numerals, marks and symbols too, none of which can begin a name.
pub fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() && !letter.is_numeric() && unicode_ident::is_xid_start(letter)
}

pub fn is_printable(letter: char) -> bool {
    if letter.is_ascii() {
        return !letter.is_ascii_control();
    }
    // Rust escapes the same characters as Python does, once past the first.
    String::from_iter([' ', letter]).escape_debug().count() == 2
}

/// The digraphs, such as `ǅ`, that are neither upper nor lower case.
pub fn is_title_case(letter: char) -> bool {
    !letter.is_ascii() && !letter.is_uppercase() && letter.to_lowercase().ne([letter])
}

pub fn push_title_case(text: &mut String, letter: char) {
    match letter {
        'Ǆ'..='ǆ' => text.push('ǅ'),
        'Ǉ'..='ǉ' => text.push('ǈ'),
        'Ǌ'..='ǌ' => text.push('ǋ'),
        'Ǳ'..='ǳ' => text.push('ǲ'),
        _ => {
            let mut capitals = letter.to_uppercase();
            text.extend(capitals.next());
            text.extend(capitals.flat_map(char::to_lowercase));
        }
    }
}
