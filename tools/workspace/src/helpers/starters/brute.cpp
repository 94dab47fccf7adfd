// Slow, but plainly right. As it stands, it prints the largest of a list.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int count;
    std::cin >> count;
    std::vector<long long> numbers(count);
    for (auto& number : numbers) std::cin >> number;
    std::cout << *std::max_element(numbers.begin(), numbers.end()) << '\n';
}
