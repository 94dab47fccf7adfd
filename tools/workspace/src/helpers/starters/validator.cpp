// Says whether an input is legal: a failed `require` rejects it. As it stands, a count and a list.
#include <cstdlib>
#include <iostream>
#include <string>

void require(bool holds, const std::string& why) {
    if (holds) return;
    std::cerr << why << '\n';
    std::exit(1);
}

int main() {
    // Put the statement's guarantees in place of these. What input.shape says need not be repeated.
    long long count = 0, number = 0;
    require(bool(std::cin >> count), "the count is missing");
    for (long long at = 0; at < count; at++) require(bool(std::cin >> number), "the list ends early");

    std::string more;
    require(!(std::cin >> more), "the input goes on after the list");
}
