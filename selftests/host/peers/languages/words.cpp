// SPDX-License-Identifier: GPL-2.0
// Counts words, with enough templates and lambdas for deep inlining.
#include <algorithm>
#include <deque>
#include <iostream>
#include <map>
#include <unordered_map>
#include <vector>

int main()
{
	std::unordered_map<std::string, int> counts;
	std::map<int, std::deque<std::string>> by_count;

	for (std::string word; std::cin >> word;)
		counts[word]++;
	std::vector<std::pair<std::string, int>> list(counts.begin(), counts.end());
	std::stable_sort(list.begin(), list.end(),
			 [](auto &a, auto &b) { return a.first.size() < b.first.size(); });
	for (auto &[word, count] : list)
		by_count[count].push_front(word);
	for (auto &[count, words] : by_count) {
		std::sort(words.begin(), words.end());
		std::cout << count << ' ' << words.front() << '\n';
	}
}
