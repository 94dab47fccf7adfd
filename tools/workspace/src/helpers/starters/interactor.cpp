// Plays the judge's side. As it stands, the game is to guess a number, and a case is `LIMIT SECRET`.
#include <cstdio>
#include <fstream>
#include <iostream>

constexpr int QUERIES = 30;

int wrong(const char* why) {
    std::cerr << why << '\n';
    return 1;
}

int main(int, char** argv) {
    long long limit, secret, guess;
    if (!(std::ifstream(argv[1]) >> limit >> secret)) {
        std::cerr << "a case is LIMIT SECRET\n";
        return 3;
    }
    std::cout << limit << std::endl;
    char mark;
    for (int asked = 0; std::cin >> mark >> guess; asked++) {
        if (mark == '!' && guess != secret) return wrong("not the number");
        if (mark == '!') {
            std::fclose(stdout);  // The solution may be waiting for our end.
            return std::cin >> mark ? wrong("output after the answer") : 0;
        }
        if (mark != '?') break;
        if (asked == QUERIES) return wrong("one query too many");
        std::cout << (secret < guess ? "<" : ">=") << std::endl;
    }
    return wrong("expected `? NUMBER` or `! NUMBER`");
}
