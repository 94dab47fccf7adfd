// This is added to a copy of a crate of procedural macros, in any edition. Within their own crate,
// they are ordinary functions. The comment in the `match` is replaced by one arm for each.

#[proc_macro]
pub fn bundler_expand(_: bundler_dispatcher::TokenStream) -> bundler_dispatcher::TokenStream {
    bundler_dispatcher::run_all();
    bundler_dispatcher::TokenStream::new()
}

mod bundler_dispatcher {
    extern crate proc_macro;
    pub use self::proc_macro::TokenStream;
    use self::proc_macro::{Group, Ident, Span, TokenTree};
    use std::{env, fs, panic};

    /// For each folder in `$BUNDLER_CALLS`, runs the call in it and writes the output there.
    pub fn run_all() {
        for entry in fs::read_dir(env::var_os("BUNDLER_CALLS").unwrap()).unwrap() {
            let folder = entry.unwrap().path();
            let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
            let call = panic::AssertUnwindSafe(|| {
                let attribute: TokenStream = read("attribute").parse().unwrap();
                let input: TokenStream = read("input").parse().unwrap();
                match &*read("function") {
                    /* arms */
                    _ => unreachable!(),
                }
            });
            if let Ok(output) = panic::catch_unwind(call) {
                fs::write(folder.join("output"), mark_mixed_site(output).to_string()).unwrap();
            }
        }
    }

    /// Text has no spans, so the names that have a "mixed site" span get a suffix.
    fn mark_mixed_site(code: TokenStream) -> TokenStream {
        // Only a span's debug output, such as `#4 bytes(0..9)`, tells its kind.
        let kind = |span: Span| format!("{:?}", span).split(' ').next().map(str::to_owned);
        let mark = |token| match token {
            TokenTree::Group(ref group) => {
                Group::new(group.delimiter(), mark_mixed_site(group.stream())).into()
            }
            TokenTree::Ident(ref ident) if kind(ident.span()) == kind(Span::mixed_site()) => {
                let name = ident.to_string() + "/* suffix */";
                match name.strip_prefix("r#") {
                    Some(raw) => Ident::new_raw(raw, ident.span()).into(),
                    None => Ident::new(&name, ident.span()).into(),
                }
            }
            other => other,
        };
        code.into_iter().map(mark).collect()
    }
}
