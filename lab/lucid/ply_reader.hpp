// Reads any PLY file as rows of numbers. Its calls throw an Error for a file that is wrong.
#pragma once

#include <vector>

#include "neuralengine/model/bytes.hpp"

namespace neuralengine::lucid {

class PlyReader {
 public:
  struct Type;
  struct Property {
    std::string_view name;
    const Type* type = nullptr;
    const Type* count_type = nullptr;  // only for a list
  };
  /// A table of the file.
  struct Element {
    std::string_view name;
    std::uint64_t rows = 0;
    std::vector<Property> properties = {};
  };
  using Words = std::vector<std::string_view>;

  /// Reads the header. The file must outlive this.
  explicit PlyReader(ByteView file);

  [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }
  [[nodiscard]] const std::vector<Words>& comments() const { return comments_; }

  /// Throws if the data is too short for the header. After this, it is safe to allocate for rows.
  void check_size() const;
  /// The next row of the data, which is of that element. A list gives its length.
  const std::vector<double>& read_row(const Element& element);
  /// Throws if data is left.
  void finish() const;

 private:
  void read_header_line(const Words& words);
  double read_number(const Type& type);

  std::string_view format_;
  std::vector<Element> elements_;
  std::vector<Words> comments_;
  std::string_view data_;  // what is still to be read
  std::vector<double> row_;
};

}  // namespace neuralengine::lucid
