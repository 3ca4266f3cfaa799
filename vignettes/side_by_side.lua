-- Sets each block of R beside the Python cell that follows it, with the cell's output below both.
-- Markdown has no columns, so there the two are labelled and stacked.

local is_html = quarto.doc.is_format("html:js")

local function has_class(block, class)
  return block ~= nil and block.classes ~= nil and block.classes:includes(class)
end

-- A cell gives one block for each value. R's console prints them as one run of text.
local function joined_output(blocks)
  local joined = pandoc.Blocks({})
  for _, block in ipairs(blocks) do
    local inner = block.t == "Div" and #block.content == 1 and block.content[1]
    if not (inner and inner.t == "CodeBlock") then
      joined:insert(block)
    elseif has_class(joined[#joined], "text") then
      joined[#joined].text = joined[#joined].text .. "\n" .. inner.text
    else
      joined:insert(pandoc.CodeBlock(inner.text:gsub("^\n+", ""), { class = "text" }))
    end
  end
  return joined
end

local function paired(r_code, port)
  r_code.text, port.text = "# R\n" .. r_code.text, "# rlike\n" .. port.text
  if is_html then
    return { pandoc.Div({ r_code, port }, { class = "side-by-side" }) }
  end
  return { r_code, port }
end

-- Without attributes, an image is written as Markdown and not as an HTML tag.
function Image(image)
  if not is_html then
    return pandoc.Image((image.identifier:gsub("%-%d+$", ""):gsub("%-", " ")), image.src)
  end
end

function Pandoc(page)
  local blocks = pandoc.Blocks({})
  for _, block in ipairs(page.blocks) do
    if has_class(block, "cell") then
      local code = { block.content:remove(1) }
      if has_class(blocks[#blocks], "r") then
        code = paired(blocks:remove(), code[1])
      end
      block.content = pandoc.Blocks(code) .. joined_output(block.content)
    end
    blocks:insert(block)
  end
  page.blocks = blocks
  return page
end
