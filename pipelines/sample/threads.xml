<?xml version="1.0" encoding="UTF-8"?>
<!-- These threads are invented. They were written by a language model and hold nothing from any real corpus. -->
<ystfeed>
<vespaadd><document type="wisdom"><uri>1001</uri>
<subject>Why does my rice always come out sticky?</subject>
<bestanswer>Rinse the rice in cold water first to wash off the starch. Use one and a half cups of water for each cup of rice. Cook it covered on low heat for 15 minutes and do not stir. Then let it rest for ten minutes and fluff it with a fork.</bestanswer>
<nbestanswers><answer_item>Hi there! Rinse the rice until the water runs clear, because loose starch makes it sticky. Hope this helps!</answer_item>
<answer_item>Rinse the rice in cold water first to wash off the starch. Use one and a half cups of water for each cup of rice. Cook it covered on low heat for 15 minutes and do not stir. Then let it rest for ten minutes and fluff it with a fork.</answer_item>
<answer_item>lol mine used to be like glue too&lt;br /&gt;&#xa;you are probably using too much water&lt;br /&gt;&#xa;long grain rice like basmati is less sticky than short grain&lt;br /&gt;&#xa;good luck</answer_item></nbestanswers>
<cat>Cooking &amp; Recipes</cat>
<maincat>Food &amp; Drink</maincat>
<subcat>Cooking &amp; Recipes</subcat>
<date>1600000000</date>
<qlang>en</qlang>
<id>u9000001</id>
<best_id>u9000002</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1002</uri>
<subject>Why are the leaves on my tomato plants turning yellow?</subject>
<content>I have four plants in pots on the patio.&lt;br /&gt;&#xa;It started at the bottom about two weeks ago. I water them every morning and every evening.</content>
<bestanswer>Yellow leaves that start at the bottom usually mean too much water or too little nitrogen, and in pots the two go together. All that watering washes the nutrients out of the soil and keeps air from the roots. Make sure the pots have drainage holes and are not standing in saucers of water. Water deeply in the morning, but only when the top inch of soil is dry. Feed once a week with a tomato fertilizer. The yellow leaves will not turn green again, so pinch them off and watch the new growth.</bestanswer>
<nbestanswers><answer_item>Twice a day is a lot! You are drowning the poor things. Push a finger into the soil and only water when the top inch is dry.</answer_item>
<answer_item>I had this exact problem last summer and nearly threw the whole lot out. My neighbour, who has been growing tomatoes since before I was born, took one look and asked when I had last fed them. Never, as it turned out. Potting soil runs out of nutrients after about six weeks. I started giving them liquid tomato feed once a week and the new leaves came in dark green.</answer_item>
<answer_item>Yellow leaves that start at the bottom usually mean too much water or too little nitrogen, and in pots the two go together. All that watering washes the nutrients out of the soil and keeps air from the roots. Make sure the pots have drainage holes and are not standing in saucers of water. Water deeply in the morning, but only when the top inch of soil is dry. Feed once a week with a tomato fertilizer. The yellow leaves will not turn green again, so pinch them off and watch the new growth.</answer_item>
<answer_item>look closely for brown spots with rings in them&lt;br /&gt;&#xa;if you see those its early blight, which is a fungus&lt;br /&gt;&#xa;pick off the spotted leaves and throw them in the trash, not the compost, and keep the leaves dry when you water</answer_item>
<answer_item>I wouldn't panic. A few yellow leaves at the bottom are normal as the plant gets bigger and shades them. If the top looks healthy you will still get plenty of tomatoes.&lt;br /&gt;&#xa;Happy gardening!</answer_item></nbestanswers>
<cat>Garden &amp; Landscape</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Garden &amp; Landscape</subcat>
<date>1600291733</date>
<qlang>en</qlang>
<id>u9000003</id>
<best_id>u9000004</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1003</uri>
<subject>How do I stop my bike brakes from squealing?</subject>
<bestanswer>Squealing usually comes from dirt or oil on the rims and pads. Clean the rims with rubbing alcohol and scuff the pads lightly with sandpaper. If they still squeal, toe in the pads so that the front edge touches the rim just before the back.</bestanswer>
<nbestanswers><answer_item>Squealing usually comes from dirt or oil on the rims and pads. Clean the rims with rubbing alcohol and scuff the pads lightly with sandpaper. If they still squeal, toe in the pads so that the front edge touches the rim just before the back.</answer_item>
<answer_item>Think of it as a free bell.</answer_item>
<answer_item>whatever you do dont put oil on the brakes. my brother tried that and rode straight into a hedge. just wipe the rims clean and sand the shiny layer off the pads</answer_item>
<answer_item>Old pads go hard and will be noisy however much you clean them. New pads cost a few dollars and take ten minutes to fit.</answer_item></nbestanswers>
<cat>Cycling</cat>
<maincat>Sports</maincat>
<subcat>Cycling</subcat>
<date>1600583466</date>
<qlang>en</qlang>
<id>u9000005</id>
<best_id>u9000006</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1004</uri>
<subject>How can I fix a dripping faucet myself?</subject>
<content>Bathroom sink, separate hot and cold handles. The cold side drips all night and a plumber wants $90 just to come out.</content>
<bestanswer>You can do this in half an hour.&#xd;&lt;br&gt;1. Turn off the water at the valve under the sink&#xd;&lt;br&gt;2. Plug the drain so you don't lose any screws&#xd;&lt;br&gt;3. Remove the handle and unscrew the stem with a wrench&#xd;&lt;br&gt;4. Replace the rubber washer at the bottom of the stem&#xd;&lt;br&gt;5. Put it back together and turn the water on slowly</bestanswer>
<nbestanswers><answer_item>It's almost always a worn rubber washer. Take the old one to the hardware store so you get the right size.</answer_item>
<answer_item>You can do this in half an hour.&#xd;&lt;br&gt;1. Turn off the water at the valve under the sink&#xd;&lt;br&gt;2. Plug the drain so you don't lose any screws&#xd;&lt;br&gt;3. Remove the handle and unscrew the stem with a wrench&#xd;&lt;br&gt;4. Replace the rubber washer at the bottom of the stem&#xd;&lt;br&gt;5. Put it back together and turn the water on slowly</answer_item>
<answer_item>If a new washer doesn't stop the drip, the valve seat is probably pitted and needs replacing too. Newer faucets have a cartridge instead of a washer, and you just swap the whole cartridge.&#xd;&lt;br&gt;Walt, retired and still fixing things</answer_item>
<answer_item>take a picture of each part as it comes off so you know the order. and turn the water off FIRST, ask me how i know</answer_item></nbestanswers>
<cat>Maintenance &amp; Repairs</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Maintenance &amp; Repairs</subcat>
<date>1600875199</date>
<qlang>en</qlang>
<id>u9000007</id>
<best_id>u9000008</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1005</uri>
<subject>What can I do to speed up an old computer?</subject>
<content>It's about five years old and takes ten minutes to start. I only use it for email, homework and photos, and I can't afford a new one right now.</content>
<bestanswer>Start with the things that are free. A slow start usually means that too many programs load at startup, so turn off the ones you don't need. Uninstall any programs you never use. Keep at least 15% of the hard drive free, which may mean moving your photos to an external drive. Then run a full scan for viruses and spyware. If it is still slow after all that, add more memory. There is a checklist at http://example.org/slow-computer if you want to tick things off.</bestanswer>
<nbestanswers><answer_item>More memory, hands down. When the computer runs out of RAM it uses the hard drive instead, and that is when everything crawls. I doubled the memory in my mother's machine for about thirty dollars and she thought I had bought her a new one. Check the manual first to see what type it takes.</answer_item>
<answer_item>Start with the things that are free. A slow start usually means that too many programs load at startup, so turn off the ones you don't need. Uninstall any programs you never use. Keep at least 15% of the hard drive free, which may mean moving your photos to an external drive. Then run a full scan for viruses and spyware. If it is still slow after all that, add more memory. There is a checklist at http://example.org/slow-computer if you want to tick things off.</answer_item>
<answer_item>honestly i wouldnt bother with all the tweaking&lt;br /&gt;&#xa;back up your files, wipe the drive and reinstall the operating system&lt;br /&gt;&#xa;it takes an afternoon and gets rid of five years of junk in one go</answer_item>
<answer_item>Drop it out of a window. It will speed up all the way down.</answer_item>
<answer_item>Hello, I repair these for a living. Please don't pay for any of those cleaner programs that promise a faster computer, as most do nothing and some are spyware themselves. Half the slow machines I see just have thirty programs running at startup. The other half have a tired hard drive, and replacing it with a solid state drive makes the biggest difference of any upgrade. Back up your photos before you try anything.</answer_item></nbestanswers>
<cat>Other - Computers</cat>
<maincat>Computers &amp; Internet</maincat>
<subcat>Other - Computers</subcat>
<date>1601166932</date>
<qlang>en</qlang>
<id>u9000009</id>
<best_id>u9000010</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1006</uri>
<subject>how do i fall asleep faster at night?</subject>
<bestanswer>Go to bed and get up at the same time every day, even on weekends. Keep the bedroom cool, dark and quiet, and have no caffeine after lunch. If you are still awake after twenty minutes, get up and do something calm until you feel sleepy.</bestanswer>
<nbestanswers><answer_item>Put the phone and the computer away an hour before bed. The light and the chatter keep your brain awake. I read a dull book instead and rarely get through five pages.</answer_item>
<answer_item>Go to bed and get up at the same time every day, even on weekends. Keep the bedroom cool, dark and quiet, and have no caffeine after lunch. If you are still awake after twenty minutes, get up and do something calm until you feel sleepy.</answer_item>
<answer_item>i write down everything im worried about on a pad by the bed, then my head stops going round in circles</answer_item>
<answer_item>Borrow my economics textbook. Works in four minutes.</answer_item>
<answer_item>Quitting afternoon coffee did it for me. Some exercise during the day helps too, just not right before bed. Sweet dreams!</answer_item></nbestanswers>
<cat>Studying</cat>
<maincat>Education &amp; Reference</maincat>
<subcat>Studying</subcat>
<date>1601458665</date>
<qlang>en</qlang>
<id>u9000011</id>
<best_id>u9000012</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1007</uri>
<subject>How do you keep chicken breast from drying out?</subject>
<content>My husband is too polite to say anything but he drinks three glasses of water with dinner. I bake it at 350 for an hour.</content>
<bestanswer>An hour is far too long, and overcooking is the whole problem. Chicken breast has almost no fat, so it dries out within minutes of being done. Pound it to an even thickness so that the thin end doesn't cook before the thick end. Rub it with oil and salt and bake at 425 F for about 18 to 20 minutes. Use a meat thermometer and take it out when the middle reaches 165 F. Let it rest for five minutes before you cut it, or the juice ends up on the plate.</bestanswer>
<nbestanswers><answer_item>An hour is far too long, and overcooking is the whole problem. Chicken breast has almost no fat, so it dries out within minutes of being done. Pound it to an even thickness so that the thin end doesn't cook before the thick end. Rub it with oil and salt and bake at 425 F for about 18 to 20 minutes. Use a meat thermometer and take it out when the middle reaches 165 F. Let it rest for five minutes before you cut it, or the juice ends up on the plate.</answer_item>
<answer_item>Brine it! Stir a quarter cup of salt into four cups of cold water and soak the chicken for half an hour in the fridge. Pat it dry and cook as usual, with no extra salt. The salt helps the meat hold on to its juice, so it forgives you if you leave it in a bit too long.</answer_item>
<answer_item>buy thighs instead. cheaper, more flavor and really hard to overcook</answer_item>
<answer_item>I grew up with a mother who was terrified of pink chicken, so until I was twenty I thought it was supposed to taste like a sock. Then a roommate showed me her meat thermometer. Best ten dollars I ever spent. You stop guessing and you stop cooking it another ten minutes just in case.</answer_item>
<answer_item>I disagree with the hot oven people. I get better results in a pan, browning each side and then adding a splash of stock and finishing it covered on low heat. The steam keeps it moist and you get a sauce as well. Your husband sounds like a keeper, by the way.</answer_item></nbestanswers>
<cat>Cooking &amp; Recipes</cat>
<maincat>Food &amp; Drink</maincat>
<subcat>Cooking &amp; Recipes</subcat>
<date>1601750398</date>
<qlang>en</qlang>
<id>u9000013</id>
<best_id>u9000014</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1008</uri>
<subject>How do I keep slugs off my lettuce without poison?</subject>
<bestanswer>Go out after dark with a flashlight and pick the slugs off by hand, and after a week you will see far fewer. Water in the morning instead of the evening so the soil is dry at night. Clear away boards and dead leaves where they hide. Eggshells never worked for me, they slide right over them.</bestanswer>
<nbestanswers><answer_item>Beer traps. Sink a yogurt cup into the soil, fill it halfway with cheap beer, and the slugs crawl in and drown. At least they go happy.</answer_item>
<answer_item>crushed eggshells round the plants, my gran swore by it</answer_item>
<answer_item>Go out after dark with a flashlight and pick the slugs off by hand, and after a week you will see far fewer. Water in the morning instead of the evening so the soil is dry at night. Clear away boards and dead leaves where they hide. Eggshells never worked for me, they slide right over them.</answer_item>
<answer_item>I grow my lettuce in pots with copper tape around the rim, which slugs don't like to cross. A small pond helps as well because frogs eat them.</answer_item></nbestanswers>
<cat>Garden &amp; Landscape</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Garden &amp; Landscape</subcat>
<date>1602042131</date>
<qlang>en</qlang>
<id>u9000015</id>
<best_id>u9000016</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1009</uri>
<subject>Why do I keep getting flat tires on my bike?</subject>
<content>Third flat this month, always the back wheel.&#xd;&lt;br&gt;I put in a new tube every time and a few days later it's down again. Am I just unlucky?</content>
<bestanswer>The old tube will tell you what is wrong, so pump it up and find the hole. A single hole on the outer side means that glass or wire is stuck in the tire. Two small slits side by side are a pinch flat, caused by low pressure. A hole on the inner side means the rim tape has slipped and a spoke is rubbing the tube. When you fit the new tube, put a little air in it first and make sure it isn't trapped under the edge of the tire. Use your thumbs for the last bit, since levers can nick the tube.</bestanswer>
<nbestanswers><answer_item>Nobody is that unlucky. There is something still stuck in the tire, like a thorn or a bit of glass, and it is puncturing each new tube. Pull a cotton ball around the inside and it will snag on whatever is there.</answer_item>
<answer_item>pump them up harder&#xd;&lt;br&gt;if the pressure is low the tube gets pinched against the rim every time you hit a curb&#xd;&lt;br&gt;the right pressure is printed on the side of the tire, check it once a week</answer_item>
<answer_item>The old tube will tell you what is wrong, so pump it up and find the hole. A single hole on the outer side means that glass or wire is stuck in the tire. Two small slits side by side are a pinch flat, caused by low pressure. A hole on the inner side means the rim tape has slipped and a spoke is rubbing the tube. When you fit the new tube, put a little air in it first and make sure it isn't trapped under the edge of the tire. Use your thumbs for the last bit, since levers can nick the tube.</answer_item>
<answer_item>I ride to work past a recycling yard and used to get a flat nearly every week. I was late so often that my boss offered to buy me a bus pass. In the end I paid for a pair of puncture resistant tires and have had one flat in two years. The back tire carries most of your weight and wears out first, so replace it if you can see threads or cracks. Also stay out of the gutter, where all the glass collects.</answer_item></nbestanswers>
<cat>Cycling</cat>
<maincat>Sports</maincat>
<subcat>Cycling</subcat>
<date>1602333864</date>
<qlang>en</qlang>
<id>u9000017</id>
<best_id>u9000018</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1010</uri>
<subject>What's the best way to patch a small hole in drywall?</subject>
<bestanswer>For nail holes, press in some spackle with a putty knife, let it dry and sand it smooth. For a hole the size of a doorknob, stick a mesh patch over it and cover that with two or three thin coats of joint compound. Prime the spot before you paint or it will show through.</bestanswer>
<nbestanswers><answer_item>For nail holes, press in some spackle with a putty knife, let it dry and sand it smooth. For a hole the size of a doorknob, stick a mesh patch over it and cover that with two or three thin coats of joint compound. Prime the spot before you paint or it will show through.</answer_item>
<answer_item>Hang a picture over it.</answer_item>
<answer_item>Thin coats are the secret, because one thick blob will shrink and crack. Spread each coat a bit wider than the last and sand lightly in between. The hardware store sells a kit with everything in it. Hope this helps.</answer_item></nbestanswers>
<cat>Maintenance &amp; Repairs</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Maintenance &amp; Repairs</subcat>
<date>1602625597</date>
<qlang>en</qlang>
<id>u9000019</id>
<best_id>u9000020</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1011</uri>
<subject>Why does my laptop get so hot and shut itself off?</subject>
<content>mostly when i play games or watch movies in bed. the fan is really loud too</content>
<bestanswer>It shuts off to protect itself from overheating. The usual cause is dust clogging the fan and vents. Turn it off, unplug it and blow short bursts of compressed air through the vents. Always use it on a hard, flat surface.</bestanswer>
<nbestanswers><answer_item>It's the bed. Blankets block the vents on the bottom, so the fan can't pull in any air. Put the laptop on a tray or a desk.</answer_item>
<answer_item>It shuts off to protect itself from overheating. The usual cause is dust clogging the fan and vents. Turn it off, unplug it and blow short bursts of compressed air through the vents. Always use it on a hard, flat surface.</answer_item>
<answer_item>i got a cooling pad for 20 bucks and it helped a lot, also turn down the graphics settings in your games</answer_item>
<answer_item>If cleaning out the dust doesn't fix it, have a shop replace the thermal paste, which dries out after a few years. Back up your files now, because sudden shutdowns can corrupt them.</answer_item></nbestanswers>
<cat>Other - Computers</cat>
<maincat>Computers &amp; Internet</maincat>
<subcat>Other - Computers</subcat>
<date>1602917330</date>
<qlang>en</qlang>
<id>u9000021</id>
<best_id>u9000022</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1012</uri>
<subject>What is the best way to study for a big exam?</subject>
<content>My biology final is in three weeks. I read the chapters over and over and highlight everything, but when I sit down for the test my mind goes blank.</content>
<bestanswer>Rereading feels like learning, but it only makes the page look familiar. You need to test yourself. Close the book, write down everything you remember, and then check what you missed. Study for an hour or so every day instead of cramming, and come back to each topic after a few days. In the last week, do old exams with a timer. Get a full night of sleep before the exam, because sleep is when memories settle.</bestanswer>
<nbestanswers><answer_item>Flash cards!! Question on one side, answer on the other. Go through them every day and put the ones you get wrong in a pile that you repeat more often. I did mine on the bus.</answer_item>
<answer_item>Rereading feels like learning, but it only makes the page look familiar. You need to test yourself. Close the book, write down everything you remember, and then check what you missed. Study for an hour or so every day instead of cramming, and come back to each topic after a few days. In the last week, do old exams with a timer. Get a full night of sleep before the exam, because sleep is when memories settle.</answer_item>
<answer_item>explain it to someone who knows nothing about it&lt;br /&gt;&#xa;i taught the whole of cell division to my dog last year and got a B+&lt;br /&gt;&#xa;if you get stuck explaining something thats the part you need to study</answer_item>
<answer_item>I have taught high school science for nineteen years, and the students who go blank are nearly always the ones who have never practiced answering questions. Ask your teacher for old exams and do them without your notes. Work in blocks of about half an hour with a five minute break in between. Leave your phone in another room. And put the highlighter down, dear, a page that is all yellow tells you nothing.&lt;br /&gt;&#xa;Mrs. K</answer_item>
<answer_item>Some people will tell you to join a study group, but mine was mostly pizza and gossip. I learned more alone in the library. Whatever you do, don't stay up all night before the exam.</answer_item></nbestanswers>
<cat>Studying</cat>
<maincat>Education &amp; Reference</maincat>
<subcat>Studying</subcat>
<date>1603209063</date>
<qlang>en</qlang>
<id>u9000023</id>
<best_id>u9000024</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1013</uri>
<subject>How can I save a soup that is too salty?</subject>
<bestanswer>The only real fix is to dilute it. Add water or unsalted stock a cup at a time and taste as you go. Extra vegetables, rice or noodles will keep the soup from getting thin. The potato trick is a myth, since a potato soaks up soup and not just salt.</bestanswer>
<nbestanswers><answer_item>Drop in a raw potato and simmer for twenty minutes, it soaks up the salt. My mother always did this.</answer_item>
<answer_item>The only real fix is to dilute it. Add water or unsalted stock a cup at a time and taste as you go. Extra vegetables, rice or noodles will keep the soup from getting thin. The potato trick is a myth, since a potato soaks up soup and not just salt.</answer_item>
<answer_item>a squeeze of lemon or a bit of cream hides the salt if its only a little over. next time add the salt at the end because soup gets saltier as it cooks down</answer_item></nbestanswers>
<cat>Cooking &amp; Recipes</cat>
<maincat>Food &amp; Drink</maincat>
<subcat>Cooking &amp; Recipes</subcat>
<date>1603500796</date>
<qlang>en</qlang>
<id>u9000025</id>
<best_id>u9000026</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1014</uri>
<subject>How do I start a compost pile that doesn't stink?</subject>
<bestanswer>A compost pile only stinks when it is too wet or has no air. Mix green material like kitchen scraps and grass clippings with about three times as much brown material like dry leaves and cardboard. Keep it as damp as a wrung out sponge. Turn it with a fork every week or two to let air in. Put it on bare soil so that it drains and the worms can get in. In six months or so you will have dark, crumbly compost that smells like the woods.</bestanswer>
<nbestanswers><answer_item>A compost pile only stinks when it is too wet or has no air. Mix green material like kitchen scraps and grass clippings with about three times as much brown material like dry leaves and cardboard. Keep it as damp as a wrung out sponge. Turn it with a fork every week or two to let air in. Put it on bare soil so that it drains and the worms can get in. In six months or so you will have dark, crumbly compost that smells like the woods.</answer_item>
<answer_item>Hi! Things that should never go in:&#xd;&lt;br&gt;- meat, fish and bones&#xd;&lt;br&gt;- cheese and other dairy&#xd;&lt;br&gt;- oil and greasy leftovers&#xd;&lt;br&gt;- dog or cat droppings&#xd;&lt;br&gt;Those are what cause the really bad smells and bring rats.</answer_item>
<answer_item>My first try was nothing but grass clippings in a plastic bin with the lid on. By July it was green slime and the people next door had stopped eating outside. I tipped it all out, mixed in a heap of torn up cardboard, and the smell was gone in three days. Now I save bags of dry leaves every fall and throw a handful on top whenever I add kitchen scraps. Covering the scraps keeps the flies away as well.</answer_item>
<answer_item>people make this way too complicated. i have a heap behind the shed, i never turn it and i never measure anything. it takes a year instead of a few months but it all rots in the end. just bury the food in the middle and dont waste money on those starter powders</answer_item></nbestanswers>
<cat>Garden &amp; Landscape</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Garden &amp; Landscape</subcat>
<date>1603792529</date>
<qlang>en</qlang>
<id>u9000027</id>
<best_id>u9000028</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1015</uri>
<subject>How should I clean and oil a bike chain?</subject>
<content>Mine is black and makes a grinding noise. Can I use cooking oil?</content>
<bestanswer>Scrub the chain with degreaser and an old toothbrush, rinse it and let it dry. Put one drop of chain lube on each link while you turn the pedals backwards. Then wipe off all the extra with a rag, because oil on the outside only attracts grit.</bestanswer>
<nbestanswers><answer_item>No cooking oil, it goes sticky and collects dirt. A bottle of proper chain lube is cheap and lasts a year.</answer_item>
<answer_item>Scrub the chain with degreaser and an old toothbrush, rinse it and let it dry. Put one drop of chain lube on each link while you turn the pedals backwards. Then wipe off all the extra with a rag, because oil on the outside only attracts grit.</answer_item>
<answer_item>wet lube if you ride in the rain, dry lube if its dusty&lt;br /&gt;&#xa;do it every couple of weeks and keep it away from the brakes</answer_item>
<answer_item>If it still grinds afterward, ask a bike shop to measure the chain. A worn chain wears out the gears, and those cost a lot more.&lt;br /&gt;&#xa;Keep the rubber side down,&lt;br /&gt;&#xa;Spoke Nut</answer_item></nbestanswers>
<cat>Cycling</cat>
<maincat>Sports</maincat>
<subcat>Cycling</subcat>
<date>1604084262</date>
<qlang>en</qlang>
<id>u9000029</id>
<best_id>u9000030</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1016</uri>
<subject>How do I get rid of mold on the bathroom ceiling for good?</subject>
<content>I wipe it off and it's back within a month.&lt;br /&gt;&#xa;There is a small window and a fan that doesn't seem to do much. Five of us use the shower.</content>
<bestanswer>Mold will keep coming back as long as the ceiling stays damp, so cleaning is only half the job. Run the fan during every shower and for half an hour afterward, and open the window when you can. Test the fan by holding a square of toilet paper up to it. If the paper falls, clean the dust out of the fan or replace it with a stronger one. Once the ceiling is clean and completely dry, seal it with primer and use a mold resistant bathroom paint. Don't just paint over mold, as it will grow right through.</bestanswer>
<nbestanswers><answer_item>Spray it with white vinegar, leave it for an hour and then scrub. Wear gloves, a mask and something over your eyes, since you will be working right underneath it.</answer_item>
<answer_item>I find that bleach works better than vinegar, about one cup to a gallon of water. Keep the window open while you work. NEVER mix bleach with vinegar or ammonia, because the fumes are poisonous. Pick one and stick with it.</answer_item>
<answer_item>Mold will keep coming back as long as the ceiling stays damp, so cleaning is only half the job. Run the fan during every shower and for half an hour afterward, and open the window when you can. Test the fan by holding a square of toilet paper up to it. If the paper falls, clean the dust out of the fan or replace it with a stronger one. Once the ceiling is clean and completely dry, seal it with primer and use a mold resistant bathroom paint. Don't just paint over mold, as it will grow right through.</answer_item>
<answer_item>we fought this for two years in our old house and tried every spray in the store. finally my father in law went up in the attic and found a leak around a vent pipe, the insulation was soaking wet. so if its always the same patch or the ceiling feels soft, look for a leak above it</answer_item>
<answer_item>Five people? Put the fan on a timer switch, because nobody will remember to leave it running. Shorter showers would help too, but if any of the five are teenagers then I wish you luck.</answer_item></nbestanswers>
<cat>Maintenance &amp; Repairs</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Maintenance &amp; Repairs</subcat>
<date>1604375995</date>
<qlang>en</qlang>
<id>u9000031</id>
<best_id>u9000032</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1017</uri>
<subject>How can I get a better wireless signal upstairs?</subject>
<nbestanswers><answer_item>move the router to the middle of the house and put it up high. mine was on the floor behind the fish tank and just moving it fixed everything</answer_item>
<answer_item>Your neighbors may be on the same channel. Go into the router settings and try channels 1, 6 and 11 to see which works best. Keep the router away from the microwave and cordless phones too.</answer_item>
<answer_item>Thick walls and floors weaken the signal whatever you do. A repeater halfway up the stairs will help, although it can cut your speed. The most reliable fix is to run a cable upstairs to a second access point.</answer_item>
<answer_item>Have you considered living downstairs?</answer_item></nbestanswers>
<cat>Other - Computers</cat>
<maincat>Computers &amp; Internet</maincat>
<subcat>Other - Computers</subcat>
<date>1604667728</date>
<qlang>en</qlang>
<id>u9000033</id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1018</uri>
<subject>How do I stop putting off my homework?</subject>
<bestanswer>Tell yourself you will only work for five minutes. Starting is the hard part, and once you have started you usually keep going. Break big assignments into small steps and give each step its own deadline.</bestanswer>
<nbestanswers><answer_item>Tell yourself you will only work for five minutes. Starting is the hard part, and once you have started you usually keep going. Break big assignments into small steps and give each step its own deadline.</answer_item>
<answer_item>I'll answer this tomorrow.</answer_item>
<answer_item>i cant work at home so i go to the library straight after class and leave my phone in my bag. nothing else to do there so the homework gets done</answer_item>
<answer_item>Set a timer for 25 minutes of work and then take a five minute break. Save a reward, like your favorite show, for when you finish. You can do it!</answer_item>
<answer_item>Sometimes we put things off because we don't understand them. If it is always the same subject, ask the teacher for help.</answer_item></nbestanswers>
<cat>Studying</cat>
<maincat>Education &amp; Reference</maincat>
<subcat>Studying</subcat>
<date>1604959461</date>
<qlang>en</qlang>
<id>u9000035</id>
<best_id>u9000036</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1019</uri>
<subject>How should I take care of a cast iron pan?</subject>
<content>I was given my grandmother's old skillet. It has a few rust spots and everything sticks to it. Is it ruined?</content>
<bestanswer>First scrub off the rust, then wash the pan and dry it well. To season it, rub a very thin layer of vegetable oil all over and wipe off as much as you can. Bake it upside down in the oven at 450 F for an hour, and repeat that two or three times. After cooking, wash it with hot water and a brush. Dry it right away on the stove over low heat and rub in a few drops of oil. Never leave it to soak and never put it in the dishwasher.</bestanswer>
<nbestanswers><answer_item>Not ruined at all, those things outlive everybody. I found mine at a yard sale, completely orange, and it is now the only pan I use. Scrub the rust off with steel wool until you see bare gray metal. Then season it and cook a lot of bacon for the first few weeks. The more you use it, the less food will stick.</answer_item>
<answer_item>First scrub off the rust, then wash the pan and dry it well. To season it, rub a very thin layer of vegetable oil all over and wipe off as much as you can. Bake it upside down in the oven at 450 F for an hour, and repeat that two or three times. After cooking, wash it with hot water and a brush. Dry it right away on the stove over low heat and rub in a few drops of oil. Never leave it to soak and never put it in the dishwasher.</answer_item>
<answer_item>NO SOAP. Ever. Just coarse salt and a paper towel. My aunt would chase you out of her kitchen for less.</answer_item>
<answer_item>With respect to the aunt above, a little dish soap is fine. That rule comes from the days when soap had lye in it. It is sitting in water that causes rust. I would avoid simmering tomatoes or vinegar in it until the seasoning has built up, because acid strips it.</answer_item>
<answer_item>food sticks if the pan is cold, so let it heat up for a few minutes before you add the oil&#xd;&lt;br&gt;enjoy it, nice thing to have from your grandma &lt;3</answer_item></nbestanswers>
<cat>Cooking &amp; Recipes</cat>
<maincat>Food &amp; Drink</maincat>
<subcat>Cooking &amp; Recipes</subcat>
<date>1605251194</date>
<qlang>en</qlang>
<id>u9000037</id>
<best_id>u9000038</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1020</uri>
<subject>why do my houseplants keep dying?</subject>
<bestanswer>Water only when the top inch of soil is dry, and not on a schedule. Use pots with drainage holes and empty the saucer afterward. Most plants also need more light than you think, so move them near a bright window and away from the radiator.</bestanswer>
<nbestanswers><answer_item>You are probably loving them to death. Too much water kills more houseplants than anything else, because the roots rot in wet soil.</answer_item>
<answer_item>Water only when the top inch of soil is dry, and not on a schedule. Use pots with drainage holes and empty the saucer afterward. Most plants also need more light than you think, so move them near a bright window and away from the radiator.</answer_item>
<answer_item>get a pothos or a snake plant, i forgot mine for a month and it grew a new leaf</answer_item>
<answer_item>Plastic ones. Eleven years and going strong.</answer_item></nbestanswers>
<cat>Garden &amp; Landscape</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Garden &amp; Landscape</subcat>
<date>1605542927</date>
<qlang>en</qlang>
<id>u9000039</id>
<best_id>u9000040</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1021</uri>
<subject>Any advice for someone who wants to start biking to work?</subject>
<bestanswer>Ride the route on a weekend first so you know how long it takes. Look for quiet side streets and bike paths, even if they add a mile. Start with two days a week and build up from there. Get a helmet, front and rear lights and a good lock. Carry a spare tube, tire levers and a small pump, and practice fixing a flat at home. Ride with the traffic, signal your turns and stay a door's width from parked cars.</bestanswer>
<nbestanswers><answer_item>Ride the route on a weekend first so you know how long it takes. Look for quiet side streets and bike paths, even if they add a mile. Start with two days a week and build up from there. Get a helmet, front and rear lights and a good lock. Carry a spare tube, tire levers and a small pump, and practice fixing a flat at home. Ride with the traffic, signal your turns and stay a door's width from parked cars.</answer_item>
<answer_item>Good for you! I started three years ago when my car died and I never got around to replacing it. The first week my legs were so sore that I took the elevator to the second floor. What made the biggest difference was a rack and panniers, because a backpack leaves you with a sweaty back. I keep shoes and a few clean shirts at the office and ride slowly for the last mile to cool down.</answer_item>
<answer_item>fenders. you will think you dont need them until the first time it rains and you walk into a meeting with a brown stripe up your back. a light rain jacket too</answer_item>
<answer_item>Don't let the shop talk you into an expensive racing bike. Any bike that fits you and has working brakes is fine for getting to work, and an old one is less likely to be stolen. Spend the money on lights and a lock.</answer_item>
<answer_item>Assume drivers have not seen you. Use your lights even in the daytime, and never ride up the inside of a truck or bus at a corner. Stay safe out there.</answer_item></nbestanswers>
<cat>Cycling</cat>
<maincat>Sports</maincat>
<subcat>Cycling</subcat>
<date>1605834660</date>
<qlang>en</qlang>
<id>u9000041</id>
<best_id>u9000042</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1022</uri>
<subject>How do I clear a slow shower drain?</subject>
<content>The water is up to my ankles by the time I'm done. I would rather not use harsh chemicals.</content>
<bestanswer>It is nearly always hair. Take off the drain cover and pull the clog out with a plastic drain snake or a bent coat hanger. Then flush the drain with hot water. It is disgusting, but it takes five minutes.</bestanswer>
<nbestanswers><answer_item>baking soda and vinegar, wait half an hour then pour hot water down</answer_item>
<answer_item>It is nearly always hair. Take off the drain cover and pull the clog out with a plastic drain snake or a bent coat hanger. Then flush the drain with hot water. It is disgusting, but it takes five minutes.</answer_item>
<answer_item>Baking soda fizzes nicely but does nothing to hair. Try a plunger if you can't reach the clog, and afterward put a hair catcher over the drain. You are right to skip the chemicals, which can damage old pipes.</answer_item>
<answer_item>If other drains in the house are slow too, the blockage is in the main line and you need a plumber.</answer_item></nbestanswers>
<cat>Maintenance &amp; Repairs</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Maintenance &amp; Repairs</subcat>
<date>1606126393</date>
<qlang>en</qlang>
<id>u9000043</id>
<best_id>u9000044</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1023</uri>
<subject>What is the safest way to back up my photos?</subject>
<content>I have about eight years of family pictures on one computer and nowhere else. A friend just lost all of hers and now I'm nervous.</content>
<bestanswer>Keep three copies, on two kinds of storage, with one of them outside your house. In practice that means the computer, an external drive and an online backup service. Set the backup to run automatically, because nobody remembers to do it by hand. Every few months, open some photos from the backup to make sure that it really works. Drives wear out, so plan to replace yours about every five years.</bestanswer>
<nbestanswers><answer_item>Buy an external hard drive today and copy everything onto it. They are cheap and you just drag the folders across. Unplug it when you are done, so that a virus or a power surge can't take out both copies at once.</answer_item>
<answer_item>Keep three copies, on two kinds of storage, with one of them outside your house. In practice that means the computer, an external drive and an online backup service. Set the backup to run automatically, because nobody remembers to do it by hand. Every few months, open some photos from the backup to make sure that it really works. Drives wear out, so plan to replace yours about every five years.</answer_item>
<answer_item>I learned this the hard way. I had a backup drive and was very proud of it, and it sat right next to my laptop, where the burglar found them both. The only pictures I have of my son's first year are the ones I had emailed to my sister. Please keep a copy somewhere else. I now have two drives and swap them at her house whenever I visit.</answer_item>
<answer_item>i burn mine to dvds, one for each year</answer_item>
<answer_item>I wouldn't trust DVDs or memory sticks for the long term, as half of my old discs no longer read. I wouldn't rely only on a website either, because companies close and free ones often shrink your pictures. Print your favorites and put them in an album. My grandparents' wedding photo has never needed a software update.</answer_item></nbestanswers>
<cat>Other - Computers</cat>
<maincat>Computers &amp; Internet</maincat>
<subcat>Other - Computers</subcat>
<date>1606418126</date>
<qlang>en</qlang>
<id>u9000045</id>
<best_id>u9000046</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1024</uri>
<subject>Is it better to pull an all-nighter or sleep before a test?</subject>
<bestanswer>Sleep is better, because your brain stores what you studied while you sleep. Without it you think more slowly and make careless mistakes. Review the most important topics, go to bed, and get up a little early to look over your notes.</bestanswer>
<nbestanswers><answer_item>sleep. i stayed up all night for chemistry once and read the same question six times without understanding it</answer_item>
<answer_item>Sleep is better, because your brain stores what you studied while you sleep. Without it you think more slowly and make careless mistakes. Review the most important topics, go to bed, and get up a little early to look over your notes.</answer_item>
<answer_item>Honestly, if you haven't opened the book at all then a few hours of cramming beats nothing. Even so, get at least four hours of sleep and go easy on the coffee.</answer_item>
<answer_item>Go to bed, eat a proper breakfast, and next time start studying a week earlier.&#xd;&lt;br&gt;Love, everybody's mom</answer_item></nbestanswers>
<cat>Studying</cat>
<maincat>Education &amp; Reference</maincat>
<subcat>Studying</subcat>
<date>1606709859</date>
<qlang>en</qlang>
<id>u9000047</id>
<best_id>u9000048</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1025</uri>
<subject>Why do my cookies spread out flat in the oven?</subject>
<content>I follow the recipe on the bag but I end up with one giant thin cookie.</content>
<bestanswer>Your butter is too warm. It should be soft enough to dent with a finger, but not melted. Chill the dough in the fridge for at least half an hour before baking, and never put it on a hot baking sheet.</bestanswer>
<nbestanswers><answer_item>Your butter is too warm. It should be soft enough to dent with a finger, but not melted. Chill the dough in the fridge for at least half an hour before baking, and never put it on a hot baking sheet.</answer_item>
<answer_item>One giant cookie and you are complaining?</answer_item>
<answer_item>try a couple more spoons of flour, and use real butter because tub margarine has too much water in it</answer_item>
<answer_item>Don't grease the pan, use parchment paper. Check the oven with a thermometer too, since mine runs 25 degrees cool and the dough melted before it could set. Chilling the dough really does help. Happy baking :)</answer_item></nbestanswers>
<cat>Cooking &amp; Recipes</cat>
<maincat>Food &amp; Drink</maincat>
<subcat>Cooking &amp; Recipes</subcat>
<date>1607001592</date>
<qlang>en</qlang>
<id>u9000049</id>
<best_id>u9000050</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1026</uri>
<subject>How can I improve heavy clay soil?</subject>
<content>We moved in last year and I want a vegetable garden. The ground is like glue in spring and like brick in August.</content>
<bestanswer>The answer is organic matter, and lots of it. Spread three or four inches of compost or rotted manure and dig it in the first year. After that, just add a layer on top every fall and let the worms take it down. Keep the soil covered with a mulch of leaves or straw so that it doesn't bake hard. Never dig or walk on clay when it is wet, because that squeezes out the air. It takes about three years, but clay holds water and nutrients well and makes a very good garden in the end.</bestanswer>
<nbestanswers><answer_item>Add sand to loosen it up, that's what my dad did.</answer_item>
<answer_item>The answer is organic matter, and lots of it. Spread three or four inches of compost or rotted manure and dig it in the first year. After that, just add a layer on top every fall and let the worms take it down. Keep the soil covered with a mulch of leaves or straw so that it doesn't bake hard. Never dig or walk on clay when it is wet, because that squeezes out the air. It takes about three years, but clay holds water and nutrients well and makes a very good garden in the end.</answer_item>
<answer_item>Please do NOT add sand. Unless you add it by the truckload, sand and clay set into something like concrete. I did this to a flower bed years ago and broke a fork trying to undo it. Compost is what you want, and many towns give it away for free. People also recommend gypsum, but it only helps some kinds of clay, so get a soil test before you spend money.</answer_item>
<answer_item>i gave up and built raised beds&lt;br /&gt;&#xa;ten inches deep, filled with topsoil and compost, and i had tomatoes and lettuce the first summer&lt;br /&gt;&#xa;they drain better and your back will thank you</answer_item>
<answer_item>Greetings from another clay gardener! Sow a cover crop such as clover or winter rye on any bare ground in the fall. The roots break up the soil for you, and in spring you cut it down and leave it to rot. Beans and cabbage do fine in clay while you wait, but forget about long carrots.</answer_item></nbestanswers>
<cat>Garden &amp; Landscape</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Garden &amp; Landscape</subcat>
<date>1607293325</date>
<qlang>en</qlang>
<id>u9000051</id>
<best_id>u9000052</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1027</uri>
<subject>Why do my knees hurt after cycling?</subject>
<bestanswer>The most common cause is a saddle that is too low. Raise it until your knee is only slightly bent with the pedal at the bottom. Pain at the front of the knee usually means too low, and pain at the back means too high.</bestanswer>
<nbestanswers><answer_item>The most common cause is a saddle that is too low. Raise it until your knee is only slightly bent with the pedal at the bottom. Pain at the front of the knee usually means too low, and pain at the back means too high.</answer_item>
<answer_item>youre probably pushing too hard a gear. shift down and spin the pedals faster, especially on hills</answer_item>
<answer_item>I went from nothing to forty miles in a weekend and could hardly walk. Build up your distance slowly and take rest days. A bike shop can check your fit, and see a doctor if the knee swells or the pain doesn't go away.</answer_item></nbestanswers>
<cat>Cycling</cat>
<maincat>Sports</maincat>
<subcat>Cycling</subcat>
<date>1607585058</date>
<qlang>en</qlang>
<id>u9000053</id>
<best_id>u9000054</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1028</uri>
<subject>How do I paint a room without leaving streaks?</subject>
<bestanswer>Streaks come from rolling over paint that has started to dry, so the trick is to keep a wet edge. Do one wall at a time, brushing the corners first and rolling right away. Load the roller well and don't press on it to squeeze out the last bit. Work in strips from ceiling to floor, overlapping each strip with the one before. Finish with light strokes all in the same direction. Let the first coat dry completely, then put on a second.</bestanswer>
<nbestanswers><answer_item>dont buy the cheapest paint or the cheapest roller. i did and needed four coats, and there is still fluff stuck in my bedroom wall. good paint covers in two so it costs about the same in the end</answer_item>
<answer_item>Streaks come from rolling over paint that has started to dry, so the trick is to keep a wet edge. Do one wall at a time, brushing the corners first and rolling right away. Load the roller well and don't press on it to squeeze out the last bit. Work in strips from ceiling to floor, overlapping each strip with the one before. Finish with light strokes all in the same direction. Let the first coat dry completely, then put on a second.</answer_item>
<answer_item>Most of a good paint job happens before you open the can. Here is my order:&lt;br /&gt;&#xa;- wash the walls and let them dry&lt;br /&gt;&#xa;- fill holes with spackle and sand them smooth&lt;br /&gt;&#xa;- prime the patches, or the whole wall if you are covering a dark color&lt;br /&gt;&#xa;- stir the paint really well&lt;br /&gt;&#xa;Dale (22 years on a ladder)</answer_item>
<answer_item>Don't judge it while it's wet! I nearly cried over our dining room, went to bed, and in the morning it was perfect. Going back to touch up half dry spots is exactly what leaves marks. Also choose a flat or eggshell finish, because shiny paint shows every roller line.</answer_item>
<answer_item>Avoid painting on a very hot day or with a fan blowing on the wall, since the paint dries faster than you can roll. A lamp held off to one side will show you any thin spots. Hope that helps.</answer_item></nbestanswers>
<cat>Maintenance &amp; Repairs</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Maintenance &amp; Repairs</subcat>
<date>1607876791</date>
<qlang>en</qlang>
<id>u9000055</id>
<best_id>u9000056</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1029</uri>
<subject>I spilled coffee on my laptop, what should I do?</subject>
<content>It happened ten minutes ago!! I'm typing this on my roommate's computer.</content>
<bestanswer>Turn it off right now, unplug it and take out the battery if you can. Blot up what you can and stand it open and upside down on a towel. Leave it to dry for at least two days, and don't turn it on to check.</bestanswer>
<nbestanswers><answer_item>Turn it off right now, unplug it and take out the battery if you can. Blot up what you can and stand it open and upside down on a towel. Leave it to dry for at least two days, and don't turn it on to check.</answer_item>
<answer_item>put it in a big bag of rice</answer_item>
<answer_item>Rice does nothing except get in the vents. Use a fan, and not a hair dryer, which can melt the keys. If the coffee had milk or sugar in it, take the laptop to a repair shop to be cleaned, because the residue corrodes the board.</answer_item>
<answer_item>Sorry, that's rotten luck. Even if the laptop is dead, the hard drive is often fine and a shop can copy your files off it.</answer_item></nbestanswers>
<cat>Other - Computers</cat>
<maincat>Computers &amp; Internet</maincat>
<subcat>Other - Computers</subcat>
<date>1608168524</date>
<qlang>en</qlang>
<id>u9000057</id>
<best_id>u9000058</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1030</uri>
<subject>How can I wake up early without hitting snooze?</subject>
<content>I have an 8 am class this semester and I've already missed it three times. I set four alarms and don't even remember turning them off.</content>
<bestanswer>If you sleep through four alarms, you are simply not getting enough sleep. Most students need about eight hours, so count back from when you have to get up. Move your bedtime earlier by fifteen minutes every few days instead of all at once. Get up at the same time every day, including weekends, or every Monday will feel like jet lag. Open the curtains as soon as you wake, since bright light resets your body clock. It takes about two weeks to feel normal.</bestanswer>
<nbestanswers><answer_item>Put the alarm clock on the other side of the room so that you have to get out of bed to turn it off. Once you are standing, don't sit back down. And use just one alarm, because with four you have taught yourself that the first three don't count.</answer_item>
<answer_item>If you sleep through four alarms, you are simply not getting enough sleep. Most students need about eight hours, so count back from when you have to get up. Move your bedtime earlier by fifteen minutes every few days instead of all at once. Get up at the same time every day, including weekends, or every Monday will feel like jet lag. Open the curtains as soon as you wake, since bright light resets your body clock. It takes about two weeks to feel normal.</answer_item>
<answer_item>Get a cat. Feed it once at 6 am. You will never sleep late again.</answer_item>
<answer_item>i was the same all through first year. what finally worked was agreeing to meet a friend for breakfast before class, because i could let myself down but not her. i also put a lamp on a timer so the room is already light when the alarm goes. and no phone in bed, thats what was keeping me up till 2</answer_item>
<answer_item>Cut out caffeine in the afternoon and skip long naps, as both make it harder to fall asleep at night. If you get eight or nine hours and still wake up exhausted, see a doctor. My brother was called lazy for years and it turned out he had sleep apnea.</answer_item></nbestanswers>
<cat>Studying</cat>
<maincat>Education &amp; Reference</maincat>
<subcat>Studying</subcat>
<date>1608460257</date>
<qlang>en</qlang>
<id>u9000059</id>
<best_id>u9000060</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1031</uri>
<subject>how do you chop onions without crying</subject>
<bestanswer>Use a really sharp knife, because a dull one crushes the onion and releases more of the gas that stings your eyes. Chill the onion in the fridge for half an hour first. Turn on the fan over the stove or open a window.</bestanswer>
<nbestanswers><answer_item>Swimming goggles. You look ridiculous but it works every time.</answer_item>
<answer_item>Use a really sharp knife, because a dull one crushes the onion and releases more of the gas that stings your eyes. Chill the onion in the fridge for half an hour first. Turn on the fan over the stove or open a window.</answer_item>
<answer_item>Try not to get emotionally attached.</answer_item>
<answer_item>my mum holds a piece of bread in her mouth but it never did a thing for me. cold onions and a sharp knife do</answer_item>
<answer_item>Leave the root end on until last, and keep your face back from the board.</answer_item>
<answer_item>I just buy them frozen and already chopped. They are fine for soup and sauces.</answer_item></nbestanswers>
<cat>Cooking &amp; Recipes</cat>
<maincat>Food &amp; Drink</maincat>
<subcat>Cooking &amp; Recipes</subcat>
<date>1608751990</date>
<qlang>en</qlang>
<id>u9000061</id>
<best_id>u9000062</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1032</uri>
<subject>What's the best way to water a garden in hot weather?</subject>
<nbestanswers><answer_item>Water early in the morning, before the sun can dry it all up. Evening is second best, but leaves that stay wet overnight can get mildew.</answer_item>
<answer_item>A deep soak twice a week is better than a sprinkle every day, because it makes the roots grow down. Water the soil and not the leaves. A soaker hose on a timer does this for you. Pots are the exception and may need water daily.</answer_item>
<answer_item>mulch mulch mulch&lt;br /&gt;&#xa;three inches of straw or wood chips keeps the soil cool and damp, i water half as much as i used to</answer_item></nbestanswers>
<cat>Garden &amp; Landscape</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Garden &amp; Landscape</subcat>
<date>1609043723</date>
<qlang>en</qlang>
<id>u9000063</id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1033</uri>
<subject>How do I keep my bike from getting stolen?</subject>
<content>I'm taking it to college in the fall and it will have to be outside during classes.</content>
<bestanswer>Use a good U-lock through the frame and back wheel, attached to something solid. Add a cable for the front wheel. Park in a busy, well lit place and bring the bike indoors at night.</bestanswer>
<nbestanswers><answer_item>i lost two bikes with cable locks before i learned. they cut through them in seconds. get a u-lock</answer_item>
<answer_item>Use a good U-lock through the frame and back wheel, attached to something solid. Add a cable for the front wheel. Park in a busy, well lit place and bring the bike indoors at night.</answer_item>
<answer_item>Make it ugly. Mine is covered in stickers and brown house paint, and it is always parked next to a nicer one.</answer_item>
<answer_item>Write down the serial number, take a photo and register the bike with campus security, so you have a chance of getting it back. Take your lights with you when you park. Good luck at college!</answer_item></nbestanswers>
<cat>Cycling</cat>
<maincat>Sports</maincat>
<subcat>Cycling</subcat>
<date>1609335456</date>
<qlang>en</qlang>
<id>u9000065</id>
<best_id>u9000066</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1034</uri>
<subject>How can I stop cold drafts coming in around old windows?</subject>
<bestanswer>Find the leaks first by moving a damp hand around the frame on a windy day. Put weatherstripping on the parts that move and caulk the gaps that don't. That costs far less than new windows.</bestanswer>
<nbestanswers><answer_item>Find the leaks first by moving a damp hand around the frame on a windy day. Put weatherstripping on the parts that move and caulk the gaps that don't. That costs far less than new windows.</answer_item>
<answer_item>The clear plastic film kits from the hardware store are great. You tape the film over the window and shrink it tight with a hair dryer. Our bedroom was warmer the same night.</answer_item>
<answer_item>if you rent use rope caulk, it peels right off in spring&#xd;&lt;br&gt;heavy curtains and a rolled up towel on the sill help too</answer_item>
<answer_item>Check that the latch really pulls the window shut. I put up with a draft for a whole winter before I noticed that the top half had slipped down an inch.</answer_item></nbestanswers>
<cat>Maintenance &amp; Repairs</cat>
<maincat>Home &amp; Garden</maincat>
<subcat>Maintenance &amp; Repairs</subcat>
<date>1609627189</date>
<qlang>en</qlang>
<id>u9000067</id>
<best_id>u9000068</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1035</uri>
<subject>How do I make a strong password that I can actually remember?</subject>
<bestanswer>Length matters more than odd symbols. Pick five or six random words and make a silly picture of them in your head. Avoid names, birthdays and song lyrics, and never use the same password on two sites.</bestanswer>
<nbestanswers><answer_item>Use a password manager. It makes up a different password for every site and you only have to remember one.</answer_item>
<answer_item>Length matters more than odd symbols. Pick five or six random words and make a silly picture of them in your head. Avoid names, birthdays and song lyrics, and never use the same password on two sites.</answer_item>
<answer_item>i keep mine in a notebook at home. people say not to write them down but nobody on the internet can get into my sock drawer</answer_item>
<answer_item>Hi, whatever you choose, make your email password the strongest, because all the others can be reset from there. Turn on two step login where it is offered. More tips at http://example.org/passwords</answer_item></nbestanswers>
<cat>Other - Computers</cat>
<maincat>Computers &amp; Internet</maincat>
<subcat>Other - Computers</subcat>
<date>1609918922</date>
<qlang>en</qlang>
<id>u9000069</id>
<best_id>u9000070</best_id>
</document></vespaadd>
<vespaadd><document type="wisdom"><uri>1036</uri>
<subject>How do I take better notes in lectures?</subject>
<content>I try to write down everything the professor says and then I can't keep up or read it afterwards.</content>
<bestanswer>Stop trying to get every word. Listen for the main ideas and write them in your own words, using abbreviations. Anything the professor repeats or puts on the board is likely to be on the exam. Go over your notes the same day and fill in the gaps.</bestanswer>
<nbestanswers><answer_item>Stop trying to get every word. Listen for the main ideas and write them in your own words, using abbreviations. Anything the professor repeats or puts on the board is likely to be on the exam. Go over your notes the same day and fill in the gaps.</answer_item>
<answer_item>Skim the chapter before class so you know what is already in the book. I leave a wide margin and write questions in it later, then cover the notes and test myself.</answer_item>
<answer_item>write by hand, on a laptop i just end up shopping</answer_item>
<answer_item>I'm the opposite, I type because my handwriting is hopeless. Either way, sit near the front and compare notes with a friend after class. Hope this helps!</answer_item></nbestanswers>
<cat>Studying</cat>
<maincat>Education &amp; Reference</maincat>
<subcat>Studying</subcat>
<date>1610210655</date>
<qlang>en</qlang>
<id>u9000071</id>
<best_id>u9000072</best_id>
</document></vespaadd>
</ystfeed>
