cmake_minimum_required(VERSION 3.25)
project(MyPlugin LANGUAGES CXX)

find_package(Lanefold REQUIRED)
lanefold_add_combiner(mine PLUGIN NAME mine RULES mine.rules)
