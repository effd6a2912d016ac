# The course as a site. `make course` first gathers its pages into COURSE_PAGES.
site_name: The Topple course
docs_dir: !ENV COURSE_PAGES
use_directory_urls: false
theme: {name: null, custom_dir: theme}
plugins: [search]
markdown_extensions:
  - md_in_html
  - pymdownx.superfences
  - pymdownx.highlight
  - pymdownx.arithmatex: {generic: true, tex_inline_wrap: ["", ""], tex_block_wrap: ["", ""],
                          inline_syntax: [dollar], block_syntax: [dollar]}
