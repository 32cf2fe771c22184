// SPDX-License-Identifier: GPL-2.0
// Counts words, with iterators and closures for deep inlining.
use std::collections::HashMap;

fn main() {
    let mut counts = HashMap::new();
    for word in std::env::args() {
        *counts.entry(word).or_insert(0) += 1;
    }
    let mut list: Vec<_> = counts.into_iter().filter(|(word, _)| word.len() > 1).collect();
    list.sort_by_key(|(_, count)| *count);
    println!("{:?}", list);
}
